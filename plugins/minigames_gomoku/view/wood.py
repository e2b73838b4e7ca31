"""The wooden skin, on which stones lie where the lines cross."""

from collections.abc import Mapping
from itertools import groupby
from operator import itemgetter
from typing import ClassVar

from attrs import evolve

from minigames import Canvas, Cell, Frame, Scene

from ..rules.rules import Board, Gomoku
from .view import GomokuView

CROSSINGS = ("└┴┘", "├┼┤", "┌┬┐")
"""For the bottom row, the rows between and the top row."""
STAR = "╋"
STAR_INSET = 3
SMALLEST_WITH_STARS = 13


class WoodenView(GomokuView):
    """The stones have the colours that the rules name, so the game of White and Red keeps those."""

    styles: ClassVar[Mapping[str, str]] = {
        **GomokuView.styles,
        "gomoku.board": "#5f3f1f bg:#af875f",
        "gomoku.first": "#ffffff",
        "gomoku.second": "#af0000",
    }

    def __init__(self, rules: Gomoku) -> None:
        super().__init__(rules)
        self.fill = "class:gomoku.board"

    def empty_points(self, scene: Scene[Board]) -> list[list[Cell]]:
        last = scene.state.size - 1
        corners = (STAR_INSET, last - STAR_INSET)
        cells = {glyph: Cell(glyph=glyph, fill=self.fill) for glyph in "".join((*CROSSINGS, STAR, "+"))}

        def third(place: int) -> int:
            shown = last - place if scene.flipped else place
            return (shown > 0) + (shown == last)

        def glyph(column: int, row: int) -> str:
            if scene.ascii:
                return "+"
            star = (column in corners and row in corners) or 2 * column == 2 * row == last
            if star and scene.state.size >= SMALLEST_WITH_STARS:
                return STAR
            return CROSSINGS[third(row)][third(column)]

        return [[cells[glyph(column, row)] for column in range(last + 1)] for row in range(last + 1)]

    def draw(self, scene: Scene[Board]) -> Frame:
        """The grid leaves blanks between its points, and the lines are drawn through those."""
        frame = super().draw(scene)
        first, last = min(frame.targets.values()), max(frame.targets.values())
        columns = range(first.x + (first.width - 1) // 2, last.x + (last.width + 1) // 2, first.width)
        rows = range((first.height - 1) // 2, last.y + (last.height + 1) // 2, first.height)
        across, down = "-|" if scene.ascii else "─│"
        canvas = Canvas(last.x + last.width, last.y + last.height + 1)
        canvas.put(0, 0, frame.text)
        text: list[tuple[str, str]] = []
        for y, drawn in enumerate(canvas):
            cells = list(drawn)
            if y in rows:
                self._rule(cells, range(columns[0], columns[-1]), across)
            elif rows[0] < y < rows[-1]:
                self._rule(cells, columns, down)
            if y < last.y + last.height and cells[first.x - 1][1] == " ":
                cells[first.x - 1] = (self.fill, " ")
            text += [
                (style, "".join(map(itemgetter(1), run))) for style, run in groupby(cells, itemgetter(0))
            ]
            text.append(("", "\n"))
        return evolve(frame, text=text[:-1])

    def _rule(self, cells: list[tuple[str, str]], places: range, line: str) -> None:
        for x in places:
            if cells[x][0].strip() == self.fill and cells[x][1] == " ":
                cells[x] = (self.fill, line)
