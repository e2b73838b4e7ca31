"""A balance report for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from textwrap import wrap

import click

from minigames.views.canvas import Canvas, cells

from ...authoring.balance.endings import Bin
from ...authoring.balance.report import Report
from ...authoring.balance.sections import Bar, HeatMap, Section, introduction, overview
from .chart import EIGHTHS, chart, gauge
from .transliteration import ascii_cell

BAR_WIDTH = 20
HISTOGRAM_WIDTH, HISTOGRAM_HEIGHT = 60, 4
HEAT_COLOURS = (231, 230, 229, 228, 227, 220, 214, 208, 202, 196)
"""From white through yellow to red, among the terminal's 256 colours."""
INDENT = "  "


class ReportText:
    def __init__(self, width: int, *, ascii: bool, colour: bool) -> None:
        self._width, self._ascii, self._colour = width, ascii, colour

    def lines(self, report: Report) -> Iterator[str]:
        yield self._heading(f"The balance of {report.title}")
        for line in introduction(report):
            yield from self._wrapped(line, "")
        for section in overview(report):
            yield from ("", self._heading(section.title))
            yield from (line.rstrip() for line in self._body(section))

    def _plain(self, text: str) -> str:
        """Control codes are shown, and not obeyed."""
        return "".join(map(ascii_cell, cells(text)) if self._ascii else cells(text))

    def _heading(self, text: str) -> str:
        return click.style(self._plain(text), bold=True) if self._colour else self._plain(text)

    def _wrapped(self, text: str, lead: str) -> list[str]:
        lead = self._plain(lead)
        lines = wrap(self._plain(text), max(20, self._width - len(lead)), break_on_hyphens=False) or [""]
        return [lead + lines[0], *(" " * len(lead) + line for line in lines[1:])]

    def _body(self, section: Section) -> Iterator[str]:
        for point in section.points:
            yield from self._wrapped(point, INDENT + "- ")
        if section.table:
            yield from map(self._plain, self._table(section.table))
        for bar in section.bars:
            yield from self._bar(bar, max(len(bar.text) for bar in section.bars))
        if section.histogram:
            yield from (self._plain(INDENT + line) for line in _histogram(section.histogram))
        if section.maps:
            yield from self._maps(section.maps)
        for note in section.notes:
            yield from self._wrapped(note, INDENT)

    def _bar(self, bar: Bar, text_width: int) -> list[str]:
        return self._wrapped(
            bar.label, f"{INDENT}{''.join(gauge(bar.value, BAR_WIDTH))} {bar.text:{text_width}}  "
        )

    def _table(self, rows: Sequence[Sequence[str]]) -> Iterator[str]:
        """Columns that do not fit go on in another table below."""
        headings, *columns = (
            [
                cell + " " * (max(len(cells(other)) for other in column) + 2 - len(cells(cell)))
                for cell in column
            ]
            for column in zip(*rows, strict=True)
        )
        blocks: list[list[str]] = []
        for column in columns:
            if not blocks or len(cells(blocks[-1][0] + column[0])) > self._width:
                blocks.append([INDENT + heading for heading in headings])
            blocks[-1] = [line + cell for line, cell in zip(blocks[-1], column, strict=True)]
        yield from [line for block in blocks for line in ("", *block)][1:]

    def _maps(self, maps: Sequence[HeatMap]) -> Iterator[str]:
        drawings = [self._heat_map(one) for one in maps]
        width = max(len(row) for drawing in drawings for row in drawing)
        if (len(INDENT) + width) * len(maps) > self._width:
            yield from (INDENT + "".join(row) for drawing in drawings for row in drawing)
            return
        for rows in zip_longest(*drawings, fillvalue=()):
            yield "".join(INDENT + "".join(row) + " " * (width - len(row)) for row in rows)

    def _heat_map(self, heat_map: HeatMap) -> list[list[str]]:
        """The board, with a digit in the middle of each cell, under a caption."""
        picture = heat_map.board.picture
        canvas = Canvas(len(picture[0]), len(picture))
        canvas.put(0, 0, "\n".join(self._plain("".join(row)) for row in picture))
        for cell in heat_map.values:
            area, digit = heat_map.board.cells[cell], str(round(9 * heat_map.heat(cell)))
            for x, y in product(range(area.x, area.x + area.width), range(area.y, area.y + area.height)):
                if (
                    not "─" <= picture[y][x] <= "╿"
                ):  # lines stay, but a piece or a number would hide the digit
                    canvas.put(x, y, " ")
            canvas.put(area.x + area.width // 2, area.y + (area.height - 1) // 2, digit)
            canvas.restyle(area, digit)
        rows = [[self._heated(text, digits) for digits, text in row] for row in canvas]
        return [list(f"{heat_map.title}: 9 is {heat_map.hottest.number()}"), *rows]

    def _heated(self, text: str, digits: str) -> str:
        return click.style(text, fg=16, bg=HEAT_COLOURS[int(digits[-1])]) if digits and self._colour else text


def _histogram(bins: Sequence[Bin]) -> Iterator[str]:
    tallest, width = max(one.games for one in bins), len(bins) * min(6, HISTOGRAM_WIDTH // len(bins))
    heights = [one.games / tallest if one.games else None for one in bins]
    yield from (row.replace("·", EIGHTHS[0]) for row in chart(heights, width, HISTOGRAM_HEIGHT))
    first = f"{bins[0].shortest:,} "
    yield first + f"{bins[-1].longest:,}".rjust(width - len(first)) + " moves"
