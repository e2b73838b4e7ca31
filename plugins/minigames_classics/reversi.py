"""Reversi: outflank the other side's discs to turn them over, and end with more."""

import re
from collections.abc import Sequence

from minigames import Outcome, Scene
from minigames.kit import BoardRules, BoardView, Pieces, Position, Symmetry, square


def placements(discs: Pieces, seat: int) -> list[str]:
    """The cells from which a row of the other side's discs leads to one of the seat's own."""
    return discs.flanking(1 - seat, by=seat).names()


class Reversi(BoardRules[Position]):
    seats = ("Black", "White")
    board = square(8, diagonals=True, from_top=True)

    def start(self, seed: int) -> Position:
        return Position(self.board.pieces({0: "d5 e4", 1: "d4 e5"}))

    def moves(self, state: Position) -> list[str]:
        discs, seat = state.pieces, state.turn
        return placements(discs, seat) or (["pass"] if placements(discs, 1 - seat) else [])

    def play(self, state: Position, move: str) -> Position:
        discs, seat = state.pieces, state.turn
        if move != "pass":
            discs = discs.place(move, seat).place(discs.flanked(move, 1 - seat, by=seat), seat)
        return Position(discs, 1 - seat)

    def outcome(self, state: Position) -> Outcome | None:
        if self.moves(state):
            return None
        return Outcome.ranked([len(state.pieces.of(seat)) for seat in (0, 1)], "neither side can move")

    def split_moves(self, text: str) -> Sequence[str]:
        """A game is usually written with no spaces, as in f5d6c3."""
        return super().split_moves(re.sub(r"(?<=[1-8])(?=[a-hA-H])", " ", text))

    def why_not(self, state: Position, cells: tuple[str, ...]) -> str:
        return f"{cells[0]} outflanks no disc" if cells[0] in state.pieces.empty else ""

    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.board.symmetries(sides=(self.board.region(), self.board.region()))


class ReversiView(BoardView[Position]):
    ground = "felt"

    def status(self, scene: Scene[Position], seat: int) -> str:
        return str(len(scene.state.pieces.of(seat)))
