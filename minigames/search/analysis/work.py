"""How much an analysis may do, and when it reports."""

import time
from math import inf
from typing import Any

from attrs import evolve

from ...opponents.opponent import Turn
from ..objective import objective_of

MOVES_PER_SIMULATION = 25
PRELIMINARY_MOVES = 1000
FIRST_REPORT, LONGEST_SILENCE = 0.02, 0.5
"""In seconds."""


class Work:
    """The work of an analysis, counted in moves played, since a playout may be of any length."""

    def __init__(self, turn: Turn[Any]) -> None:
        budget = turn.budget
        self._turn = turn
        self.limit = budget.nodes or inf
        if budget.depth and budget.nodes:  # a level's own budget, whose nodes count playouts
            self.limit = min(budget.nodes * MOVES_PER_SIMULATION, objective_of(turn.rules).most_plies(budget))
        self._next_report = self._elapsed() + FIRST_REPORT

    def progress(self, moves_played: int) -> float:
        """The share of the budget that is spent. Fixed work ignores the time until it runs out."""
        if self._turn.expired():
            return 1.0
        return moves_played / self.limit if self.limit < inf else self._elapsed() / self._turn.budget.seconds

    def report_is_due(self) -> bool:
        """On the clock, reports come quickly at first and then at a steady pace. Fixed work reports at its end."""
        elapsed = self._elapsed()
        if self.limit < inf or elapsed < self._next_report:
            return False
        self._next_report = elapsed + min(elapsed, LONGEST_SILENCE)
        return True

    def _elapsed(self) -> float:
        return time.monotonic() - self._turn.started


def lines_to_search(turn: Turn[Any]) -> int:
    """How many moves get an equal share of the effort."""
    return len(turn.among) or turn.lines


def preliminary_turn(turn: Turn[Any]) -> Turn[Any] | None:
    """A short analysis that a timed one shows first, while an evaluation is being fitted."""
    if not turn.lines or turn.budget.nodes:
        return None
    return evolve(turn, budget=evolve(turn.budget, depth=None, nodes=PRELIMINARY_MOVES))
