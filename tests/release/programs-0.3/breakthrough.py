from minigames import Game, Outcome, hookimpl
from minigames.kit import BoardRules, BoardView, Position, square

BOARD = square(6, diagonals=True)
HOMES = BOARD.side("s"), BOARD.side("n")


class Breakthrough(BoardRules):
    """A piece steps forwards, and captures only diagonally. The first to reach the far row wins."""

    seats, board = ("White", "Black"), BOARD

    def start(self, seed):
        return Position(BOARD.pieces({seat: home | home.neighbours() for seat, home in enumerate(HOMES)}))

    def moves(self, state):
        pieces, seat, ahead = state.pieces, state.turn, "ns"[state.turn]
        return [
            f"{cell}-{target}"
            for cell in ([] if self.outcome(state) else pieces.of(seat))
            for direction in (ahead + "w", ahead, ahead + "e")
            for target in BOARD.ray(cell, direction)[:1]
            if pieces[target] is None or (pieces[target] != seat and direction != ahead)
        ]

    def play(self, state, move):
        return Position(state.pieces.move(*BOARD.cells_in(move)), 1 - state.turn)

    def outcome(self, state):
        won = state.pieces.of(1 - state.turn) & HOMES[state.turn] or not state.pieces.of(state.turn)
        return Outcome.win(1 - state.turn, "broke through") if won else None

    def symmetries(self):
        return BOARD.symmetries(sides=HOMES)


@hookimpl
def minigames_games():
    return [Game(id="breakthrough", title="Breakthrough", rules=Breakthrough, view=BoardView)]
