"""Alpha-beta with several principal variations."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from ..._deepening import Deepening
from ..._opponents import Decision, Note, Turn
from ..alphabeta import DEEPEST, Search
from ..verdicts import OutOfBudget
from .findings import Finding, averaged, decision
from .work import lines_to_search


class Analysis(Search):
    def __init__(self, turn: Turn[Any]) -> None:
        super().__init__(turn)
        self.depth = 0
        self.open_ended = False  # whether the last depth left any line unfinished
        self._limit = inf if turn.budget.depth else turn.budget.nodes or inf

    def must_stop(self) -> bool:
        """The first ply always finishes, so that every move has a score."""
        return self.depth > 1 and (self.nodes >= self._limit or self.turn.expired())

    def best_moves(self, moves: Sequence[str], depth: int) -> list[Finding] | None:
        """The best few, or None if the budget ran out. The others are only shown to be no better than those."""
        self.depth = depth
        self.open_ended = False
        wanted = lines_to_search(self.turn)
        best: list[tuple[float, Finding]] = []
        for move in moves:
            floor = best[-1][0] if len(best) == wanted else -inf
            self.estimated = False
            try:
                value, rest = self.value(self.rules.play(self.turn.state, move), depth - 1, 1, floor, inf)
            except OutOfBudget:
                return None
            if value > floor:
                score = min(1.0, max(0.0, value))
                best.append((value, Finding((move, *rest), score, score != value or not self.estimated)))
                best = sorted(best, key=lambda pair: -pair[0])[:wanted]
            self.open_ended |= self.estimated
        return [finding for _, finding in best]


def alpha_beta_analysis(turn: Turn[Any]) -> Iterator[Decision]:
    search, earlier = Analysis(turn), None
    moves = list(turn.among or turn.rules.moves(turn.state))
    deepest = turn.budget.depth or DEEPEST
    for findings in Deepening(turn.budget).results(partial(search.best_moves, moves), deepest):
        note = Note(
            label="alpha_beta",
            text=f"Compared {search.nodes:,} positions, to depth {search.depth}.",
            data={"depth": search.depth, "nodes": search.nodes},
        )
        yield decision(turn, averaged(findings, earlier), search.depth, note)
        # A move whose result is not yet known may still turn out better than a proved draw.
        if not search.open_ended or all(found.proved and found.score in (0, 1) for found in findings):
            return
        earlier = findings[0].score
        moves[:] = list(dict.fromkeys([*(found.line[0] for found in findings), *moves]))
