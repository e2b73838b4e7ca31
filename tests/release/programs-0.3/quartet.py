"""Quartet: four in a row on a board of hexagons."""

from attrs import frozen

from minigames import Game, Outcome, hookimpl
from minigames.kit import BoardRules, BoardView, Position, Symmetry, hexagonal

NEEDS_MINIGAMES = "0.3"


@frozen
class State(Position):
    won: bool = False


class Quartet(BoardRules[State]):
    seats = ("Red", "Blue")
    board = hexagonal(4)

    def start(self, seed: int) -> State:
        return State(self.board.pieces())

    def moves(self, state: State) -> list[str]:
        return [] if state.won else state.pieces.empty.names()

    def play(self, state: State, move: str) -> State:
        pieces = state.pieces.place(move, state.turn)
        return State(pieces, 1 - state.turn, won=len(pieces.line(move)) >= 4)

    def outcome(self, state: State) -> Outcome | None:
        if state.won:
            return Outcome.win(1 - state.turn, "four in a row")
        return None if state.pieces.empty else Outcome.draw("the board is full")

    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.board.symmetries()


GAME = Game(
    id="quartet",
    title="Quartet",
    summary="Four in a row on hexagons",
    help="Take turns to place a stone. Four in a row wins.",
    rules=Quartet,
    view=BoardView,
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]
