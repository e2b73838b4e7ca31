"""Reversi in SGF, where it is game 2."""

from collections.abc import Mapping
from typing import Any

from minigames import cell_name, sgf

from ..reversi import Reversi

SIZE = 8
START = {"AB": ["d5", "e4"], "AW": ["d4", "e5"]}


class _Board(sgf.Board):
    algebraic = True
    mirrored = False

    def cell(self, column: int, row: int) -> str:
        return cell_name(SIZE - 1 - column if self.mirrored else column, row)

    def read_move(self, side: str, value: str, where: str) -> None:
        super().read_move(side, "pass" if value.lower() == "pa" else value, where)

    def read_setup(self, node: sgf.Node, *, at_start: bool) -> None:
        """Most programs set up the first four discs, and some have their colours the other way round."""
        self.mirrored = sorted(self.points(node, "AB")) == START["AW"]
        if not at_start or {name: sorted(self.points(node, name)) for name in START} != START:
            raise ValueError(f"line {node.line}: a game of Reversi can begin only from the usual four discs")
        if self.mirrored:
            self.notices.append("The board was mirrored, so that Black begins on d5 and e4.")


class Dialect(sgf.Dialect):
    def __init__(self) -> None:
        super().__init__("Reversi", Reversi, size=SIZE, board=_Board)

    def write_options(self, options: Mapping[str, Any]) -> dict[str, list[str]]:
        return dict(START)
