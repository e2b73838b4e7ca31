"""Information set search for an analysis: sequential halving that stops at the best few moves."""

from collections.abc import Iterator, Sequence
from math import ceil, log2
from typing import Any

from ... import Decision, Finding, Note, Turn
from ..information_sets import MOST_SIMULATIONS, Edge, Search, immediate_endings, other_movers
from .findings import decision
from .work import Work, lines_to_search

CHOICE_COST = 3
"""Selecting a move in the tree takes about as long as playing this many moves."""


class Analysis(Search):
    def __init__(self, turn: Turn[Any], hidden: bool) -> None:
        super().__init__(turn, hidden)
        self._work = Work(turn)
        self._endings = [] if hidden else list(immediate_endings(turn, self.moves))
        self._survivors = [move for move in self.moves if all(end.line != (move,) for end in self._endings)]
        self._open_lines = lines_to_search(turn) - sum(end.score == 1 for end in self._endings)
        self._other_movers = other_movers(turn)
        self._own_choices: dict[str, Edge] = {}
        self._depth = 1

    def run(self) -> Iterator[Decision]:
        if self._survivors and self._open_lines > 0:
            phases = max(1, ceil(log2(len(self._survivors) / self._open_lines)))
            for phase in range(1, phases + 1):
                while self._progress() < phase / phases:
                    self._next_round()
                    if self._work.report_is_due():
                        yield self._decision()
                self._survivors = self.ranked(self._survivors)[
                    : max(self._open_lines, ceil(len(self._survivors) / 2))
                ]
        yield self._decision()

    def _progress(self) -> float:
        return max(self._work.progress(self.simulated_plies), self.simulations / MOST_SIMULATIONS)

    def _next_round(self) -> None:
        finalists = len(self._survivors) <= self._open_lines
        world = self._round(self._survivors, self._other_movers, finish=finalists)
        if self._other_movers:
            self._train_other_movers(world)

    def _train_other_movers(self, world: Any) -> None:
        """Play games in which any first move is allowed, from which the seats that move at the same time learn.

        If they learned from the trials, they would counter the few moves being scored, and a sound move would look
        bad.
        """
        moves = self.rules.moves(self.turn.state)
        for _ in self._survivors:
            if self._progress() < 1:
                move, edge = self._select(self._own_choices, world, moves, self.random)
                edge[1] += self._trial(world, move, self.random.getrandbits(32))
                edge[0] += 1

    def _descend(self, state: Any, move: str) -> tuple[Sequence[float], list[tuple[int, Edge]]]:
        values, edges = super()._descend(state, move)
        self.simulated_plies += CHOICE_COST * len(edges)
        self._depth = max(self._depth, len(edges) + 1)
        return values, edges

    def _decision(self) -> Decision:
        ranked = self.ranked(self._survivors)[: self.turn.lines]
        findings = [
            Finding(line=(move,), score=self.score(ranked[0]) - self.shortfall(move, ranked[0]))
            for move in ranked
        ]
        note = Note(
            label="ismcts",
            text=f"Played out {self.simulations:,} trial games.",
            data={"simulations": self.simulations},
        )
        return decision(self.turn, self._endings + findings, self._depth, note)


def information_set_analysis(turn: Turn[Any], *, hidden: bool) -> Iterator[Decision]:
    return Analysis(turn, hidden).run()
