"""The chess opponents."""

from collections.abc import Iterator
from functools import lru_cache

from minigames import Decision, Turn

from ..levels import FLAWS
from ..position import Position
from .analysis import analyse
from .book import choose_book_move, score_book_move
from .commentary import book_decision, decision
from .kernel.memory import Memory

REPORT_EVERY = 0.1
NODES_A_SECOND = 500_000
TABLE_BITS = range(13, 23)
MOVES_REMEMBERED = 8

_kept_memory = lru_cache(maxsize=1)(Memory)


def think(turn: Turn[Position]) -> Iterator[Decision]:
    if choice := choose_book_move(turn.state, turn.opponent, turn.seed):
        yield book_decision(turn.state, score_book_move(turn.state, choice.move, turn.expired), choice)
        return
    memory = _memory_for(turn)
    due, unreported = turn.remaining(), None
    for finding in analyse(turn.state, turn.opponent, turn.budget, memory, turn.expired, seed=turn.seed):
        unreported = finding
        if turn.remaining() <= due:
            due, unreported = turn.remaining() - REPORT_EVERY, None
            yield decision(turn.state, finding)
    if unreported:
        yield decision(turn.state, unreported)


def _memory_for(turn: Turn[Position]) -> Memory:
    """A search that must repeat starts afresh. One that runs on the clock cannot, so it builds on the last."""
    budget = turn.budget
    repeats = budget.nodes or budget.depth or turn.opponent in FLAWS
    moves = 1 if repeats else MOVES_REMEMBERED
    nodes = budget.nodes or moves * int(min(budget.seconds, 60) * NODES_A_SECOND)
    bits = min(max(nodes.bit_length(), TABLE_BITS[0]), TABLE_BITS[-1])
    return Memory(bits) if repeats else _kept_memory(bits)
