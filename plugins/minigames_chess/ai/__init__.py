"""The chess opponents."""

from collections.abc import Iterator
from functools import lru_cache

from minigames import Decision, Turn

from ..levels import FLAWS
from ..position import Position
from .analysis import analyse
from .commentary import decision
from .kernel.table import Table

REPORT_EVERY = 0.1
NODES_A_SECOND = 500_000
TABLE_BITS = range(13, 23)
MOVES_REMEMBERED = 8

_kept_table = lru_cache(maxsize=1)(Table)


def think(turn: Turn[Position]) -> Iterator[Decision]:
    table = _table_for(turn)
    due, unreported = turn.remaining(), None
    for finding in analyse(turn.state, turn.opponent, turn.budget, table, turn.expired, seed=turn.seed):
        unreported = finding
        if turn.remaining() <= due:
            due, unreported = turn.remaining() - REPORT_EVERY, None
            yield decision(turn.state, finding)
    if unreported:
        yield decision(turn.state, unreported)


def _table_for(turn: Turn[Position]) -> Table:
    """A search that must repeat gets a new table. One that runs on the clock cannot, so it builds on the last."""
    budget = turn.budget
    repeats = budget.nodes or budget.depth or turn.opponent in FLAWS
    nodes = budget.nodes or int(min(budget.seconds, 60) * NODES_A_SECOND) * (
        1 if repeats else MOVES_REMEMBERED
    )
    bits = min(max(nodes.bit_length(), TABLE_BITS[0]), TABLE_BITS[-1])
    return Table(bits) if repeats else _kept_table(bits)
