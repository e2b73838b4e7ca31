"""Monte Carlo tree search over payoffs, for any number of seats. It proves results where it can."""

from collections.abc import Iterator, Sequence
from math import log, sqrt
from random import Random
from typing import Any

from .._opponents import Decision, Note, Turn
from .verdicts import proved

EXPLORATION = 0.9
LONGEST_PLAYOUT = 400
"""A playout that has not ended by this many plies counts as a draw."""
LARGEST_TREE = 150_000
"""Caps memory when the budget is long."""


class Node:
    __slots__ = ("children", "move", "plies", "proof", "seat", "state", "total", "untried", "visits")

    def __init__(self, move: str, state: Any) -> None:
        self.move = move
        self.state = state
        self.seat = 0
        self.untried: list[str] | None = None
        self.children: list[Node] = []
        self.visits = 0
        self.total = 0.0  # the payoffs so far of the seat that played `move`
        self.proof: Sequence[float] | None = None  # the payoffs under best play, once known
        self.plies = 0  # how far off the proved end is


class Tree:
    def __init__(self, turn: Turn[Any]) -> None:
        self.turn = turn
        self.rules = turn.rules
        self.random = Random(turn.seed)
        self.root = Node("", turn.state)
        self.simulations = 0
        # Every first move is tried at once, so that the smallest budget still takes a win.
        while self._untried(self.root) and not (self.root.children and turn.expired()):
            self._expand(self.root)
        self._prove(self.root)

    def simulate(self) -> None:
        node = self.root
        path = [node]
        while node.proof is None:
            node = self._expand(node) if self._untried(node) else self._select(node)
            path.append(node)
            if not node.visits:
                break
        solved = node.proof is not None
        payoffs = node.proof or self._playout(node.state)
        for parent in reversed(path[:-1]):
            node.visits += 1
            node.total += payoffs[parent.seat]
            solved = solved and self._prove(parent)
            node = parent
        node.visits += 1
        self.simulations += 1

    def decision(self) -> Decision:
        best = self._best(self.root)
        line, node = [best.move], best
        while node.children and (node.proof or node.visits > 20):
            node = self._best(node)
            line.append(node.move)
        if best.proof:
            score = best.proof[self.root.seat]
            summary = proved(score, best.plies + 1)
        else:
            score = (best.total + 0.5) / (best.visits + 1)
            summary = f"scores {score:.0%} in trial games"
        note = Note(
            label="mcts",
            text=f"Played out {self.simulations:,} trial games, {best.visits:,} of them after this move.",
            score=score,
            line=tuple(line),
            decisive=True,
            data={"simulations": self.simulations, "proved": best.proof is not None},
        )
        return Decision(move=best.move, score=score, summary=summary, notes=(note,))

    def _untried(self, node: Node) -> list[str]:
        if node.untried is None:
            node.seat = self.rules.turn(node.state)
            node.untried = list(self.rules.moves(node.state))
            self.random.shuffle(node.untried)
        return node.untried

    def _expand(self, node: Node) -> Node:
        move = self._untried(node).pop()
        child = Node(move, self.rules.play(node.state, move))
        if outcome := self.rules.outcome(child.state):
            child.proof = outcome.payoffs
        node.children.append(child)
        return child

    def _select(self, node: Node) -> Node:
        reach = EXPLORATION * sqrt(log(node.visits + 1))
        best, highest = node.children[0], -1.0
        for child in node.children:
            if child.proof:
                bound = child.proof[node.seat] or -0.5  # a proved loss is never worth another look
            elif child.visits:
                bound = child.total / child.visits + reach / sqrt(child.visits)
            else:
                return child
            if bound > highest:
                best, highest = child, bound
        return best

    def _playout(self, state: Any) -> Sequence[float]:
        moves_of, play, fraction = self.rules.moves, self.rules.play, self.random.random
        for ply in range(1, LONGEST_PLAYOUT):
            moves = moves_of(state)
            if not moves or (not ply % 32 and self.turn.expired()):
                break
            state = play(state, moves[int(fraction() * len(moves))])
        outcome, seats = self.rules.outcome(state), len(self.rules.seats)
        return outcome.payoffs if outcome else (1 / max(seats, 2),) * seats

    def _prove(self, node: Node) -> bool:
        """A node is proved by one child that wins for its mover, or by all of its children."""
        best = self._best(node)
        if best.proof and (
            best.proof[node.seat] == 1 or (not node.untried and all(child.proof for child in node.children))
        ):
            node.proof, node.plies = best.proof, best.plies + 1
        return node.proof is not None

    def _best(self, node: Node) -> Node:
        """The quickest proved win, else the most tried move unless a proved draw is better, else the slowest loss."""

        def worth(child: Node) -> tuple[float, float]:
            if child.proof is None:
                return (child.total + 0.5) / (child.visits + 1), 0
            payoff = child.proof[node.seat]
            return payoff, -child.plies if payoff == 1 else child.plies

        candidates = [child for child in node.children if child.proof]
        if unproved := [child for child in node.children if not child.proof]:
            candidates.append(max(unproved, key=lambda child: (child.visits, child.total)))
        return max(candidates, key=worth)


def tree_search(turn: Turn[Any]) -> Iterator[Decision]:
    tree = Tree(turn)
    yield tree.decision()
    limit = min(turn.budget.nodes or LARGEST_TREE, LARGEST_TREE)
    while tree.root.proof is None and tree.simulations < limit and not turn.expired():
        tree.simulate()
    yield tree.decision()
