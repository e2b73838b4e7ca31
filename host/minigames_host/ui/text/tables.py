"""Rows of text as aligned columns, and as CSV."""

import csv
import io
import re
from collections.abc import Container, Iterable, Sequence

from minigames.views.canvas import cells

from ...errors import printable

_NOT_TEXT = re.compile(
    r"(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d", re.IGNORECASE
)
"""Words that begin with a letter, and that a spreadsheet still takes for values."""


def aligned(rows: Sequence[Sequence[str]], left: Container[int], gap: str = "  ") -> list[str]:
    """The columns in `left` are flush left, and the others flush right."""
    sizes = [[len(text) if text.isascii() else len(cells(text)) for text in row] for row in rows]
    widths = [max(column) for column in zip(*sizes, strict=True)]
    return [
        gap.join(
            text + " " * (width - size) if at in left else " " * (width - size) + text
            for at, (text, size, width) in enumerate(zip(row, row_sizes, widths, strict=True))
        ).rstrip()
        for row, row_sizes in zip(rows, sizes, strict=True)
    ]


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would take for a formula, a number or a date gets an apostrophe before it."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_csv_field, row) for row in rows)
    return output.getvalue()


def _csv_field(value: object) -> object:
    if not (isinstance(value, str) and value):
        return value
    # A spreadsheet that splits at semicolons would begin a cell after one.
    text = re.sub(r';(?= *[-=+@"])', ";'", printable(value))
    return text if text[:1].isalpha() and not _NOT_TEXT.match(text) else f"'{text}"
