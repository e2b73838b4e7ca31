"""Writes the cells in which a page differs from the last, so that a click always lands on what was drawn there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import itemgetter, ne
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.renderer import Renderer
from prompt_toolkit.styles import Attrs, Style

from minigames.views.styles import BASE_STYLES

from ...text.transliteration import ascii_cell
from .basic_colours import BasicColours
from .surface import Program

Row = Sequence[tuple[str, str]]
Run = tuple[int, str, str, int | None]
"""A first column, a style, a text, and the column in which that leaves the cursor, if all terminals agree on it."""

BLANK = ("", " ")
SPARE_COLUMNS = 3
"""How many blanks after a word of composed graphemes it may spill into."""


class PageRenderer(Renderer):
    """prompt_toolkit's own renderer only sets the terminal's modes and clears it.

    To build and compare its screens would take a third of each redraw. Between frames the cursor rests at the top
    left, where that renderer left it.
    """

    def __init__(self, program: Program, output: Output, *, ascii: bool) -> None:
        super().__init__(Style.from_dict(BASE_STYLES), output, full_screen=True, mouse_support=True)
        self._program, self._ascii = program, ascii
        self._depth = ColorDepth.from_env() or output.get_default_color_depth()
        self._attributes = lru_cache(maxsize=1 << 12)(self._resolve)
        self._shown: list[Row] = []
        self._composed_rows: set[int] = set()
        self.must_ring = False

    def reset(self, _scroll: bool = False, leave_alternate_screen: bool = True) -> None:
        self._size: Size | None = None
        super().reset(_scroll, leave_alternate_screen)

    def render(self, app: Application[Any], layout: Layout, is_done: bool = False) -> None:
        size = self.output.get_size()
        if is_done or size != self._size:
            super().render(app, layout, is_done)
            if is_done:
                return
            self.output.erase_down()
            self._size, self._shown = size, [[BLANK] * size.columns] * size.rows
        self._paint(list(self._program.draw(size.columns, size.rows)))
        self.flush()

    def flush(self) -> None:
        """A frame, its title and its bell go in one write, since on a server each write becomes a packet."""
        if self.must_ring:
            self.must_ring = False
            self.output.bell()
        self.output.flush()

    def _paint(self, rows: list[Row]) -> None:
        output, line, current = self.output, 0, self._attributes("")
        for y, (row, shown) in enumerate(zip(rows, self._shown, strict=False)):
            if row == shown:
                continue
            self._shown[y] = row
            output.cursor_down(y - line)
            line, column = y, None
            for start, style, text, end in self._runs(y, row, shown):
                if start != column:
                    output.write("\r")
                    output.cursor_forward(start)
                if (attributes := self._attributes(style)) != current:
                    output.set_attributes(current := attributes, self._depth)
                output.write(text)
                column = end
            output.write("\r")
        output.cursor_up(line)
        if current != self._attributes(""):
            output.reset_attributes()

    def _runs(self, y: int, row: Row, shown: Row) -> Iterator[Run]:
        if self._ascii:
            return _changes(*([(style, ascii_cell(cell)) for style, cell in cells] for cells in (row, shown)))
        if max(map(len, {*map(itemgetter(1), row)})) > 1:
            self._composed_rows.add(y)
        elif y in self._composed_rows:
            self._composed_rows.remove(y)
        else:
            return _changes(row, shown)
        return _words(row)

    def _resolve(self, style: str) -> Attrs:
        attributes = self.style.get_attrs_for_style_str(style)
        return (
            BasicColours().transform_attrs(attributes)
            if self._depth == ColorDepth.DEPTH_4_BIT
            else attributes
        )


def _changes(row: Row, shown: Row) -> Iterator[Run]:
    """The runs of changed cells that share a style. The empty cell after a wide character belongs to its run."""
    start, end, style, text = 0, 0, "", ""
    for x in compress(count(), map(ne, row, shown)):
        own, cell = row[x]
        if not cell:
            continue
        if x != end or own != style:
            if text:
                yield start, style, text, end
            start, style, text = x, own, ""
        text += cell
        end = x + 2 if x + 1 < len(row) and not row[x + 1][1] else x + 1
    if text:
        yield start, style, text, end


def _words(row: Row) -> Iterator[Run]:
    """Terminals disagree on the width of a grapheme of several code points, such as a Hindi syllable or a flag.

    So the row is blanked, and each word that has one is written in one piece, together with the blanks that follow
    it. Every other cell is written at its own column.
    """
    yield 0, "", " " * len(row), None
    end = 0
    for start, (style, grapheme) in enumerate(row):
        if start < end or not grapheme or row[start] == BLANK:
            continue
        end, text = start + 1, grapheme
        if len(grapheme) > 1:
            while end < len(row) and row[end][0] == style and (row[end][1] == "" or row[end][1][0].isalpha()):
                end += 1
            text, limit = "".join(cell for _, cell in row[start:end]), end + SPARE_COLUMNS
            while end < min(limit, len(row) - 1) and row[end] == (style, " "):
                end += 1
            yield start, style, " " * (end - start), None
        yield start, style, text, None
