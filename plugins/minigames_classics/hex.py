"""Hex: Black joins the top to the bottom, and White the left to the right."""

from attrs import frozen

from minigames import Outcome, Scene
from minigames.kit import BoardRules, BoardView, Position, Symmetry, hexagonal

from .games.hex import Options


@frozen
class State(Position):
    joined: bool = False


class Hex(BoardRules[State]):
    seats = ("Black", "White")

    def __init__(self, options: Options) -> None:
        self.options, self.board = options, hexagonal(options.size, rhombus=True)
        self.sides = [tuple(map(self.board.side, pair)) for pair in ("ns", "we")]

    def start(self, seed: int) -> State:
        return State(self.board.pieces())

    def moves(self, state: State) -> list[str]:
        cells = [] if state.joined else state.pieces.empty.names()
        if state.turn and len(cells) == len(self.board.cells) - 1 and self.options.swap:
            cells.append("swap")
        return cells

    def play(self, state: State, move: str) -> State:
        if move == "swap":
            row, column = divmod(self.board.cells.index(*state.pieces.occupied), self.options.size)
            return State(self.board.pieces({1: self.board.rows[column][row]}), 0)
        stones = state.pieces.place(move, state.turn)
        return State(stones, 1 - state.turn, stones.connects(move, self.sides[state.turn]))

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.win(1 - state.turn, "a chain joins the two sides") if state.joined else None

    def symmetries(self) -> tuple[Symmetry, ...]:
        (top, bottom), (left, right) = self.sides
        return self.board.symmetries(sides=(top | bottom, left | right))


class HexView(BoardView[State]):
    rim = ("ns", "we")

    def status(self, scene: Scene[State], seat: int) -> str:
        return ("top to bottom", "left to right")[seat]
