"""Choosing a move to play."""

from collections.abc import Iterator

from minigames import Chance, Decision, Turn

from ..board import Board
from .kernel.search import MAX_DEPTH, PROVEN, WIN
from .searches import Deepening, Finding

# Each move gets a seeded bonus of up to this much. It varies the games, and makes the lower levels err.
WHIM = {"novice": 450, "apprentice": 120, "journeyman": 55, "master": 6}
SLIGHTEST_WHIM = 2
ONLY_MOVE_DEPTH = 6
"""A move that is forced is searched just far enough to give it a score."""


def play(turn: Turn[Board]) -> Iterator[Decision]:
    """Search one ply deeper at a time, with the best move so far first."""
    chance = Chance(turn.seed)
    moves = chance.shuffled(turn.rules.moves(turn.state))
    whims = {move: chance.below(WHIM.get(turn.opponent, SLIGHTEST_WHIM) + 1) for move in moves}
    deepest = min(turn.budget.depth or MAX_DEPTH, MAX_DEPTH if len(moves) > 1 else ONLY_MOVE_DEPTH)
    with Deepening(turn, deepest) as deepening:
        for deepening.depth in range(1, deepest + 1):
            best = _best(deepening, moves, whims)
            if best is None:
                return
            moves.insert(0, moves.pop(moves.index(best.move)))
            yield deepening.decision(best)
            if deepening.search.stopped or WIN - abs(best.score) <= deepening.depth:
                return


def _best(deepening: Deepening, moves: list[str], whims: dict[str, int]) -> Finding | None:
    """The most appealing move, with its true score, among those that there was time for."""
    best, appeal = None, -WIN
    for move in moves:
        # No whim outweighs a proven result, or even a ply of its length.
        if found := deepening.weigh(move, appeal if abs(appeal) > PROVEN else appeal - whims[move]):
            best, appeal = found, found.score if found.proven else found.score + whims[move]
        elif deepening.search.stopped:
            break
    return best
