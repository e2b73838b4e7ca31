"""The chess opponents."""

from collections.abc import Iterator

from minigames import Decision, Turn

from ..position import Position
from .analysis import analyse
from .commentary import decision
from .kernel.table import Table

REPORT_EVERY = 0.1
NODES_A_SECOND = 500_000
TABLE_BITS = range(13, 23)


def think(turn: Turn[Position]) -> Iterator[Decision]:
    # A new table for every move keeps the choice independent of what was searched before.
    nodes = turn.budget.nodes or int(min(turn.budget.seconds, 60) * NODES_A_SECOND)
    table = Table(min(max(nodes.bit_length(), TABLE_BITS[0]), TABLE_BITS[-1]))
    due, unreported = turn.remaining(), None
    for finding in analyse(turn.state, turn.opponent, turn.budget, table, turn.expired, seed=turn.seed):
        unreported = finding
        if turn.remaining() <= due:
            due, unreported = turn.remaining() - REPORT_EVERY, None
            yield decision(turn.state, finding)
    if unreported:
        yield decision(turn.state, unreported)
