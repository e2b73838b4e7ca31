"""Monte Carlo tree search that shares its simulations equally among the best few first moves."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

from ... import Decision, Finding, Turn
from ..expectimax import Evaluation
from ..fitted_evaluation import FOR_SHORT_PLAYOUTS, fitted_evaluation
from ..kernel.tree import LARGEST_TREE, Node
from ..mcts import Tree
from .findings import averaged, decision
from .work import Work, lines_to_search, preliminary_turn

EVALUATION_COST = 4
"""A fitted evaluation takes about as long as this many moves."""


class Analysis(Tree):
    def __init__(self, turn: Turn[Any], evaluation: Evaluation | None) -> None:
        super().__init__(turn)
        self.turn = turn
        self._begin(turn)
        self.simulator.evaluation = evaluation
        self.simulator.expand(self.root, turn.among)

    def run(self) -> Iterator[Decision]:
        work, simulator = Work(self.turn), self.simulator
        while (
            simulator.simulations < LARGEST_TREE and work.progress(self._moves_played()) < 1 and self._round()
        ):
            if work.report_is_due():
                yield self._decision()
        yield self._decision()

    def _moves_played(self) -> int:
        simulator = self.simulator
        evaluations = simulator.simulations if simulator.evaluation else 0
        return simulator.nodes + simulator.plies + EVALUATION_COST * evaluations

    def _open_lines(self) -> int:
        """How many of the lines are not filled by proved wins."""
        wins = sum(child.proof[self.root.seat] == 1 for child in self.root.children if child.proof)
        return max(0, lines_to_search(self.turn) - wins)

    def _round(self) -> bool:
        """Run one simulation for each open line, each with a different first move.

        False if nothing is left to search.
        """
        unproved = [child for child in self.root.children if not child.proof]
        lines = min(self._open_lines(), len(unproved))
        for _ in range(lines):
            first = self.simulator.select(self.root, unproved, self.root)
            unproved.remove(first)
            self.simulator.simulate(first)
        return lines > 0

    def _decision(self) -> Decision:
        seat, children = self.root.seat, self.root.children
        unproved = sorted((child for child in children if not child.proof), key=lambda child: -child.visits)
        candidates = [child for child in children if child.proof] + unproved[: self._open_lines()]
        candidates.sort(key=lambda child: child.worth(seat), reverse=True)
        best = candidates[0]
        findings = [
            Finding(line=self._line(child), score=self._fair_score(child, best), proved=bool(child.proof))
            for child in candidates[: self.turn.lines]
        ]
        note = self._note(best, self.simulator.simulations)
        depth = max(len(found.line) for found in findings)
        return decision(self.turn, averaged(findings, self._after_reply(best)), depth, note)

    def _fair_score(self, node: Node, best: Node) -> float:
        """A move's score, raised towards the best by two standard errors, so that noise is not called a mistake."""
        score, highest = node.score(self.root.seat), best.score(self.root.seat)
        if node.proof:
            return score
        return min(highest, score + 2 * sqrt(self._variance(node) + self._variance(best)))

    def _variance(self, node: Node) -> float:
        """An upper bound on the variance of a move's mean: the variance if every result were a win or a loss."""
        mean = node.score(self.root.seat)
        return 0.0 if node.proof else mean * (1 - mean) / (node.visits + 1)


def tree_analysis(turn: Turn[Any]) -> Iterator[Decision]:
    if glance := preliminary_turn(turn):
        yield from Analysis(glance, None).run()
    evaluation = fitted_evaluation(turn, FOR_SHORT_PLAYOUTS)
    if not (glance and turn.expired()):
        yield from Analysis(turn, evaluation).run()
