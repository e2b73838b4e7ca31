from minigames import Game, Outcome, hookimpl
from minigames.kit import BoardRules, BoardView, Position, hexagonal

BOARD = hexagonal(7, rhombus=True)
SHORES = [(BOARD.side("n"), BOARD.side("s")), (BOARD.side("w"), BOARD.side("e"))]


class Bridge(BoardRules):
    seats, board = ("North-South", "West-East"), BOARD

    def start(self, seed):
        return Position(BOARD.pieces())

    def moves(self, state):
        return [] if self.outcome(state) else state.pieces.empty.names()

    def play(self, state, move):
        return Position(state.pieces.place(move, state.turn), 1 - state.turn)

    def outcome(self, state):
        one, other = SHORES[mover := 1 - state.turn]
        if any(chain & one and chain & other for chain in state.pieces.of(mover).groups()):
            return Outcome.win(mover, "a chain joins two shores")
        return None


@hookimpl
def minigames_games():
    return [Game(id="bridge", title="Bridge the lake", rules=Bridge, view=BoardView)]
