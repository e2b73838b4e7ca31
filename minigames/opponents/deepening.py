"""Iterative deepening: its limits, its transposition table, and its helpers on other cores."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from .helper_processes import CAN_FORK, helper_processes
from .kernel.shared_table import SharedTable
from .opponent import Budget

T = TypeVar("T")

NO_LIMIT = 1 << 60
HELPER_DELAY = 0.001
"""The seconds for which a search runs alone. Starting a helper takes about as long."""
SHARED_BITS, SHARED_A_SECOND = range(16, 21), 4_000_000
"""The sizes of a shared table, and the entries that it has for each second of a search."""
SEARCHES_PER_TABLE = 4
"""A table that is kept between moves has room for the nodes of this many searches.

With helpers it has half, since a fork makes each page that is written be copied, and the shared table has the rest.
"""


class Deepening:
    """Runs one search, a ply deeper at a time.

    A search of fixed depth or nodes must give the same answer every time, so it runs alone on a new table. One
    that goes by the clock cannot repeat anyway, so it uses up to `cores` processes and builds on its last table.
    """

    def __init__(self, budget: Budget, cores: int = 1) -> None:
        self._budget = budget
        self.by_clock = not (budget.depth or budget.nodes)
        """Whether only time limits the search."""
        self.node_limit = min(budget.nodes or NO_LIMIT, NO_LIMIT)
        """The budget's nodes, or a number that no search reaches."""
        self._helpers = cores - 1 if self.by_clock and CAN_FORK else 0
        shared_bits = _bits_for(budget.seconds * SHARED_A_SECOND, SHARED_BITS)
        self.shared = SharedTable(shared_bits) if self._helpers > 0 else None
        """If there are helpers, the search should also keep its deeper results here, and look here for theirs."""

    def table(self, make: Callable[[int], T], bits: range, nodes_a_second: int, owner: Hashable) -> T:
        """A table of `make(n)` with 2**n entries, where n is the number in `bits` that suits the work.

        By the clock, it is the one that the last search with an equal `owner` used. That should name whatever
        else gives an entry its meaning, such as the rules and the seat. `shared` then becomes that search's too.
        """
        searches = 1 if not self.by_clock else SEARCHES_PER_TABLE // 2 if self.shared else SEARCHES_PER_TABLE
        size = _bits_for(min(self.node_limit, searches * self._budget.seconds * nodes_a_second), bits)
        if not self.by_clock:
            return make(size)
        kept: _Kept[T] = _kept_tables(make, owner)
        # With a chess clock every move has a different budget, and the table must be kept even so.
        if kept.table is None or kept.size < size - 1:
            kept.table = kept.shared = None
            kept.table, kept.size = make(size), size
        if self.shared:
            self.shared = kept.shared = kept.shared or self.shared
        return kept.table

    def results(self, search: Callable[[int], T | None], deepest: int) -> Iterator[T]:
        """Yields `search(depth)` from depth 1, up to `deepest` and the budget's depth, or until it returns None.

        Helpers call `search` too, each in its own copy of this process, and their results are not used (Lazy SMP).
        """
        last, began = min(self._budget.depth or deepest, deepest), time.monotonic()
        waiting = self._helpers
        with ExitStack() as stack:
            for depth in range(1, last + 1):
                if waiting > 0 and time.monotonic() - began > HELPER_DELAY:
                    # Every other helper runs a ply ahead, so that they do not all search the same tree.
                    jobs = [
                        partial(_help, search, depth + number % 2, last) for number in range(1, waiting + 1)
                    ]
                    stack.enter_context(helper_processes(jobs))
                    waiting = 0
                if (result := search(depth)) is None:
                    return
                yield result


def _help(search: Callable[[int], object], first: int, last: int) -> None:
    for depth in range(first, last + 1):
        if search(depth) is None:
            return


def _bits_for(entries: float, bits: range) -> int:
    return min(max(int(min(entries, NO_LIMIT)).bit_length() - 1, bits[0]), bits[-1])


class _Kept(Generic[T]):
    size = 0
    table: T | None = None
    shared: SharedTable | None = None


@lru_cache(maxsize=3)  # two seats and the coach
def _kept_tables(make: Callable[[int], object], owner: Hashable) -> _Kept[Any]:
    return _Kept()
