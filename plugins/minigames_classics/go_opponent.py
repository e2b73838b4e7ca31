"""What the free opponent needs to know of Go, since random play fills its own eyes and passes too soon."""

from collections.abc import Sequence
from functools import cache
from random import Random

from minigames.kit import Board, Region

from .go import MARKING, Go, State

PASS_WEIGHT = 0.1


def eyes(state: State) -> Region:
    """The points that only the mover's stones touch, unless filling one would save a group in atari."""
    stones, empty = state.pieces, state.pieces.empty
    points = empty - (empty | stones.of(1 - state.turn)).neighbours()
    return points - stones.liberties(state.turn, most=1, among=points)


@cache
def diagonals(board: Board, point: str) -> list[str]:
    x, y = board.positions[point]
    return [other for other, (a, b) in board.positions.items() if abs(a - x) == abs(b - y) == 1]


class GuidedGo(Go):
    def prior(self, state: State, moves: Sequence[str]) -> list[float]:
        """It fills no true eye. It marks no stones as dead, but resumes and captures them if it disputes the count."""
        if state.passes >= MARKING:
            return [float(move in ("accept", "resume")) for move in moves]
        weights = dict.fromkeys(moves, 1.0)
        if "pass" in weights:
            weights["pass"] = PASS_WEIGHT
        for point in eyes(state):
            if point in weights and not self.is_false_eye(state, point):
                weights[point] = 0
        return list(weights.values())

    def is_false_eye(self, state: State, point: str) -> bool:
        """The other side holds two of its diagonal points, or one on the edge, so it may have to be filled."""
        corners = [state.pieces[corner] for corner in diagonals(self.board, point)]
        return corners.count(1 - state.turn) >= (2 if len(corners) == 4 else 1)

    def playout_move(self, state: State, moves: Sequence[str], random: Random) -> str:
        """Any point but an eye of its own."""
        if state.passes >= MARKING:
            return "accept"
        own, first = eyes(state), random.randrange(len(moves))
        for index in range(first - len(moves), first):
            if (move := moves[index]) != "pass" and move not in own:
                return move
        return "pass"
