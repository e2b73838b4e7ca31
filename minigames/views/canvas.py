"""A sheet of styled characters to draw on."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias
from unicodedata import category, normalize

Text: TypeAlias = str | Sequence[tuple[str, str]]
"""Plain text, or prompt_toolkit's (style, text) fragments."""

LONGEST_GRAPHEME = 32
"""The most code points in one grapheme. Real text stays far below this, and any further marks are dropped."""

NARROW = re.compile("[ -~·×–—•…‹›←-↙─-◼★☆♔-♟]*")
"""Text of which each character fills one cell: ASCII, some punctuation, arrows, boxes, shapes and chess pieces."""


class Rect(NamedTuple):
    """A rectangle of character cells, counted from 0 at the top left."""

    x: int
    y: int
    width: int = 1
    height: int = 1


def contains(area: Rect, x: int, y: int) -> bool:
    return 0 <= x - area.x < area.width and 0 <= y - area.y < area.height


def fragments(text: Text) -> Sequence[tuple[str, str]]:
    return [("", text)] if isinstance(text, str) else text


@lru_cache(maxsize=4096)
def _cells_of(grapheme: str) -> tuple[str, ...]:
    """What a grapheme fills: one cell, two (the second left empty) or none. Control codes stay text."""
    if any(category(character) in ("Cc", "Cs", "Zl", "Zp") for character in grapheme):
        return (" " if grapheme.isspace() else "\N{REPLACEMENT CHARACTER}",)
    from wcwidth import wcswidth

    grapheme = grapheme[:LONGEST_GRAPHEME]
    return (grapheme, "")[: max(0, wcswidth(grapheme))]


def cells(line: str) -> Sequence[str]:
    """One line of text as the cells that it fills. A character and its combining marks stay together."""
    return line if NARROW.fullmatch(line) else _segmented(line)


@lru_cache(maxsize=512)
def _segmented(line: str) -> tuple[str, ...]:
    from wcwidth import iter_graphemes  # slow to import, and most screens never need it

    return tuple(cell for grapheme in iter_graphemes(normalize("NFC", line)) for cell in _cells_of(grapheme))


@lru_cache(maxsize=1024)
def _styled(style: str, line: str) -> Sequence[tuple[str, str]]:
    """A line as styled cells. It is cached, because most lines are the same from one frame to the next."""
    return [(style, cell) for cell in cells(line)]


@lru_cache(maxsize=128)
def _fragments_of(row: tuple[tuple[str, str], ...]) -> Sequence[tuple[str, str]]:
    """A row of cells as runs of one style, and a line break. Few rows change from one frame to the next."""
    runs = groupby(row, key=itemgetter(0))
    return [*((style, "".join(map(itemgetter(1), run))) for style, run in runs), ("", "\n")]


def measure(text: Text) -> tuple[int, int]:
    """The columns and rows that `text` fills."""
    return _measure_plain("".join(map(itemgetter(1), fragments(text))))


@lru_cache(maxsize=64)
def _measure_plain(text: str) -> tuple[int, int]:
    lines = text.removesuffix("\n").split("\n")
    return max(len(cells(line)) for line in lines), len(lines)


class Canvas:
    """Draws boards of any shape. What falls outside it is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._rows = [[("", " ")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: Text, style: str = "") -> None:
        """Write `text` with its top left at (x, y). `style` applies under the text's own styles."""
        run: list[tuple[str, str]] = []  # each line is gathered first, because a write is the slow part
        for own, part in fragments(text):
            both = f"{style} {own}" if style and own else style or own
            if "\n" in part:
                *lines, part = part.split("\n")
                for line in lines:
                    run += _styled(both, line)
                    self._write(x, y, run)
                    run, y = [], y + 1
            run += _styled(both, part)
        self._write(x, y, run)

    def restyle(self, area: Rect, style: str) -> None:
        """Add `style` to what is already drawn in `area`."""
        span = slice(max(0, area.x), max(0, area.x + area.width))
        for row in self._rows[max(0, area.y) : max(0, area.y + area.height)]:
            row[span] = [(f"{own} {style}", cell) for own, cell in row[span]]

    def paste(self, x: int, y: int, source: "Canvas", area: Rect) -> None:
        """Copy `area` of another canvas, with its top left at (x, y)."""
        for offset, row in enumerate(source._rows[area.y : area.y + area.height]):
            self._write(x, y + offset, row[area.x : area.x + area.width])

    def text(self) -> list[tuple[str, str]]:
        """The drawing, for `Frame.text`."""
        result: list[tuple[str, str]] = []
        for row in self._rows:
            result += _fragments_of(tuple(row))
        return result[:-1]

    def __iter__(self) -> Iterator[Sequence[tuple[str, str]]]:
        """Each row's (style, grapheme) cells. The cell after a wide grapheme is empty."""
        return iter(self._rows)

    def _write(self, x: int, y: int, run: Sequence[tuple[str, str]]) -> None:
        end = x + len(run)
        start, end = x if x > 0 else 0, end if end < self.width else self.width
        if not 0 <= y < self.height or start >= end:
            return
        row = self._rows[y]
        # Half a wide character cannot be shown, so one that is cut at either end becomes a space.
        if start and not row[start][1]:
            row[start - 1] = (row[start - 1][0], " ")
        row[start:end] = run[start - x : end - x]
        if end - x < len(run) and not run[end - x][1]:
            row[end - 1] = (row[end - 1][0], " ")
        for edge in (start, end):
            if edge < self.width and not row[edge][1]:
                row[edge] = (row[edge][0], " ")
