"""What the free opponent needs to know of Go, since random play fills its own eyes and passes too soon."""

from collections.abc import Sequence
from random import Random

from .go import MARKING, Go, State

PASS_WEIGHT = 0.1


class GuidedGo(Go):
    def prior(self, state: State, moves: Sequence[str]) -> list[float]:
        """It marks no stones as dead. If it disagrees with the count, it resumes and captures them."""
        if state.passes >= MARKING:
            return [float(move in ("accept", "resume")) for move in moves]
        return [PASS_WEIGHT if move == "pass" else 1 for move in moves]

    def playout_move(self, state: State, moves: Sequence[str], random: Random) -> str:
        """Any point but an eye of its own, unless filling that saves a group in atari."""
        if state.passes >= MARKING:
            return "accept"
        stones, empty = state.pieces, state.pieces.empty
        eyes = empty - (empty | stones.of(1 - state.turn)).neighbours()
        eyes -= stones.liberties(state.turn, most=1, among=eyes)
        first = random.randrange(len(moves))
        for index in range(first - len(moves), first):
            if (move := moves[index]) != "pass" and move not in eyes:
                return move
        return "pass"
