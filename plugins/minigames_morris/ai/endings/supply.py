"""When a search uses the endgame tables, has them solved, and waits for them."""

import subprocess
import sys
import time
from functools import lru_cache
from pathlib import Path
from typing import cast

from minigames import Turn, cache_folder

from ...rules.board import Board, men_left
from ...rules.rules import Morris
from ..bridge import rule_set
from ..kernel import endings as kernel
from ..kernel.endings import MOST_MEN, Endings
from .files import Ending, TableFiles, reachable

NEAR = MOST_MEN + 2
"""With this few men in all, a search of fixed work uses the tables. It waits for them, so that it is repeatable."""
IN_SIGHT = MOST_MEN + 5
"""With this few men, a timed search has the tables solved in the background.

It waits only once the ending is reached.
"""
COMPILED = not kernel.__file__.endswith(".py")
LONGEST_WAIT = 120 if COMPILED else 0
"""In seconds. Interpreted, solving takes a hundred times as long, so the search does without until it is done."""
POLL_INTERVAL = 0.1


class _Supply:
    def __init__(self, variant: str, spokes: int, flying: bool) -> None:
        self.files = TableFiles(spokes, flying)
        self._arguments = ["--variant", variant, "--flying" if flying else "--no-flying"]
        self._solver: subprocess.Popen[bytes] | None = None

    def has(self, endings: list[Ending]) -> bool:
        return all(self.files.load(ending) for ending in endings)

    def keep_solving(self, men: list[int]) -> bool:
        """Start the solver, or start it again if it was killed. False if it has failed, as on a full disk."""
        status = self._solver.poll() if self._solver else 0
        if status is not None and status <= 0:
            command = [sys.executable, "-P", "-m", __package__, *self._arguments, "--first", *map(str, men)]
            nowhere = subprocess.DEVNULL
            self._solver = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
        return status is None or status <= 0


@lru_cache(maxsize=2)
def _cached_supply(folder: Path, variant: str, spokes: int, flying: bool) -> _Supply:
    return _Supply(variant, spokes, flying)


def _supply_for(turn: Turn[Board]) -> _Supply | None:
    """None if the turn's search does not use the tables. The weaker settings never do."""
    budget, rules, men = turn.budget, cast(Morris, turn.rules), sum(_men(turn.state))
    if budget.depth or (budget.nodes and not turn.lines) or men > (NEAR if budget.nodes else IN_SIGHT):
        return None
    return _cached_supply(cache_folder("morris"), rules.variant.id, rule_set(rules).spokes, rules.flying)


def _men(board: Board) -> list[int]:
    return [men_left(board, seat) for seat in (0, 1)]


def prepare_tables(turn: Turn[Board]) -> None:
    if not (supply := _supply_for(turn)):
        return
    men = _men(turn.state)
    waits = bool(turn.budget.nodes) or sum(men) <= MOST_MEN
    deadline = time.monotonic() + (LONGEST_WAIT if waits else 0)
    while not supply.has(reachable(*men)) and supply.keep_solving(men):
        if time.monotonic() >= deadline or turn.cancelled():
            return
        turn.show_progress(f"{supply.files.percent_solved()}% of the endings solved. This is done only once.")
        time.sleep(POLL_INTERVAL)


def tables_for(turn: Turn[Board]) -> Endings | None:
    """The tables that `prepare_tables` has loaded so far."""
    supply = _supply_for(turn)
    return supply.files.tables if supply else None
