"""Gomoku's board."""

from collections.abc import Mapping
from typing import ClassVar

from minigames import Cell, Frame, Scene, View, cell_name, grid

from .rules import Board, Gomoku

STYLES = ("class:gomoku.first", "class:gomoku.second")
LARGE_STONES = ("▗▄▄▖\n████\n▝▀▀▘", "╭──╮\n│  │\n╰──╯")


class GomokuView(View[Board]):
    rules: Gomoku

    # The first player takes the terminal's own text colour, which is white unless the background is.
    styles: ClassVar[Mapping[str, str]] = {
        "gomoku.first": "bold",
        "gomoku.second": "#ff5f5f",
        "gomoku.point": "#808080",
        "gomoku.won": "reverse",
    }

    def draw(self, scene: Scene[Board]) -> Frame:
        board = scene.state
        hollow = not scene.color
        glyphs = "XO" if scene.ascii else "●○" if hollow else "●●"
        empty = Cell(glyph="." if scene.ascii else "·", style="class:gomoku.point")

        def cell(column: int, row: int) -> Cell:
            seat = board.stone(column, row)
            if seat is None:
                return empty
            name = cell_name(column, row)
            won = name in board.winning_line
            return Cell(
                glyph=glyphs[seat],
                style=f"{STYLES[seat]} class:gomoku.won" if won else STYLES[seat],
                brackets="()" if won or name == scene.last_move else "",
                art=() if scene.ascii else (LARGE_STONES[seat if hollow else 0],),
            )

        rows = [[cell(column, row) for column in range(board.size)] for row in reversed(range(board.size))]
        white, red = self.rules.seats
        goal = "Exactly five in a row wins." if self.rules.exact else "Five or more in a row wins."
        panel = [
            (STYLES[0], glyphs[0]),
            ("", f" {white}   "),
            (STYLES[1], glyphs[1]),
            ("", f" {red}\n{goal}"),
        ]
        return grid(scene, rows, panel=panel, sizes=((2, 1), (4, 2), (6, 3)))
