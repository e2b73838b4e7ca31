"""Choosing a move to play."""

from collections.abc import Iterator

from minigames import Chance, Decision, Turn, at_strength

from ..board import Board
from .kernel.search import MAX_DEPTH, PROVEN, WIN
from .searches import Deepening, Finding
from .styles import FULL_STRENGTH, SCALE, STYLES

ONLY_MOVE_DEPTH = 6
"""A move that is forced is searched just far enough to give it a score."""


def play(turn: Turn[Board]) -> Iterator[Decision]:
    """Search one ply deeper at a time, with the best move so far first."""
    turn, style = (
        at_strength(turn, SCALE) if turn.strength else (turn, STYLES.get(turn.opponent, FULL_STRENGTH))
    )
    chance = Chance(turn.seed)
    moves = chance.shuffled(turn.rules.moves(turn.state))
    whims = {move: chance.below(style.noise + 1) for move in moves}
    moves = _noticed(moves, style.missed_share, chance)
    deepest = min(turn.budget.depth or MAX_DEPTH, MAX_DEPTH if len(moves) > 1 else ONLY_MOVE_DEPTH)
    with Deepening(turn, deepest, turn.budget.nodes if turn.strength else None) as deepening:
        for deepening.depth in range(1, deepest + 1):
            best = _best(deepening, moves, whims)
            if best is None:
                return
            moves.insert(0, moves.pop(moves.index(best.move)))
            yield deepening.decision(best)
            if deepening.search.stopped or WIN - abs(best.score) <= deepening.depth:
                return


def _noticed(moves: list[str], missed_share: float, chance: Chance) -> list[str]:
    """The moves that it thinks of. Whoever sees a mill sees every man that it could take."""
    lots = {step: chance.fraction() for step in dict.fromkeys(move.partition("x")[0] for move in moves)}
    noticed = [move for move in moves if lots[move.partition("x")[0]] >= missed_share ** (1 + ("x" in move))]
    return noticed or moves[:1]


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
