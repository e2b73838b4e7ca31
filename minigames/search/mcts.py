"""Monte Carlo tree search for games without chance or secrets. It proves results where it can (MCTS-Solver).

Selection uses generalised rapid action value estimation (GRAVE), and playouts use move statistics. On the clock,
a playout is cut short where a fitted evaluation can foresee its result (early playout termination).
"""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ..opponents.multipv import Finding, decision_from
from ..opponents.opponent import Decision, Note, Turn
from ..rules.rules import draw_payoff, teams_of
from .fitted_evaluation import FOR_SHORT_PLAYOUTS, fitted_evaluation
from .kernel.move_statistics import Move, MoveStatistics
from .kernel.tree import LARGEST_TREE, Node, Simulator
from .knowledge import move_prior, playout_policy
from .objective import objective_of


class Tree:
    def __init__(self, turn: Turn[Any]) -> None:
        self.rules, self.objective = turn.rules, objective_of(turn.rules)
        self.statistics = MoveStatistics(len(turn.rules.seats), draw_payoff(turn.rules))
        self.root = Node("", Move(), turn.state)
        self.history = turn.history

    def move_on(self, turn: Turn[Any]) -> bool:
        """Keep what still applies, if `turn` is later in the same game. Returns whether it is."""
        if turn.rules is not self.rules or turn.history[: len(self.history)] != self.history:
            return False
        node: Node | None = self.root
        for move in turn.history[len(self.history) :]:
            node = next((child for child in node.children if child.move == move), None) if node else None
        self.root = node if node and node.state == turn.state else Node("", Move(), turn.state)
        self.history = turn.history
        self.statistics.age()
        return True

    def search(self, turn: Turn[Any]) -> Iterator[Decision]:
        self._begin(turn)
        simulator, root = self.simulator, self.root
        if not root.children:
            simulator.expand(root)  # so that even the smallest budget finds a win in one
            root.prove()
        yield self._decision()
        if not turn.budget.nodes and root.proof is None:
            simulator.evaluation = fitted_evaluation(turn, FOR_SHORT_PLAYOUTS)
        limit, most_plies = turn.budget.nodes or LARGEST_TREE, self.objective.most_plies(turn.budget)
        while root.proof is None and simulator.simulations < limit and not turn.expired():
            simulator.simulate()
            if simulator.plies + simulator.nodes > most_plies:
                break
        yield self._decision()

    def _begin(self, turn: Turn[Any]) -> None:
        self.statistics.begin(turn.history)
        self.simulator = Simulator(
            self.root,
            self.statistics,
            rules=self.rules,
            objective=self.objective,
            prior=move_prior(self.rules),
            policy=playout_policy(self.rules),
            seed=turn.seed,
            expired=turn.expired,
        )

    def _line(self, node: Node) -> tuple[str, ...]:
        line = [node.move]
        while node.children and (node.proof or node.visits > 20):
            node = node.best()
            line.append(node.move)
        return tuple(line)

    def _after_reply(self, node: Node) -> float | None:
        """A move's score after the opponent's best reply. The move's own average also includes the poor replies."""
        teams = teams_of(self.rules)
        if not node.children or len(teams) != 2 or (node.seat in teams[0]) == (self.root.seat in teams[0]):
            return None
        return 1 - node.best().score(node.seat)

    def _note(self, best: Node, games: int) -> Note:
        text = f"Played out {games:,} trial games, {best.visits:,} of them after this move."
        return Note(
            label="mcts",
            text=text,
            data={"simulations": self.simulator.simulations, "proved": best.proof is not None},
        )

    def _decision(self) -> Decision:
        best, seat = self.root.best(), self.root.seat
        score, line = best.score(seat), self._line(best)
        # The mean of the move that did best flatters it, and the mean of the best reply flatters the opponent.
        if not best.proof and (after_reply := self._after_reply(best)) is not None:
            score = (score + after_reply) / 2
        others = [
            Finding(line=(child.move,), score=min(score, child.score(seat)))
            for child in self.root.children
            if child is not best and (child.proof or child.visits > 20)
        ]
        return decision_from(
            [Finding(line=line, score=score), *sorted(others, key=lambda other: -other.score)],
            summary=self.objective.proof(score, best.plies + 1)
            if best.proof
            else self.objective.trial_result(score),
            notes=[evolve(self._note(best, self.root.visits), score=score, line=line, decisive=True)],
        )


_kept: list[Tree] = []


def tree_search(turn: Turn[Any]) -> Iterator[Decision]:
    """A search with a fixed number of simulations must repeat exactly, so only one on the clock keeps its tree."""
    if turn.budget.nodes:
        return Tree(turn).search(turn)
    if not (_kept and _kept[0].move_on(turn)):
        _kept[:] = [Tree(turn)]
    return _kept[0].search(turn)
