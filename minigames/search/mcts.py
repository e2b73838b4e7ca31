"""Monte Carlo tree search for games without chance or secrets. It proves results where it can (MCTS-Solver).

Selection uses generalised rapid action value estimation (GRAVE), and playouts use move statistics. On the clock,
a playout is cut short where a fitted evaluation can foresee its result (early playout termination).
"""

from collections.abc import Iterator, Sequence
from math import log, sqrt
from random import Random
from typing import Any

from attrs import evolve

from ..opponents.multipv import Finding, decision_from
from ..opponents.opponent import Decision, Note, Turn
from ..rules.rules import draw_payoff, teams_of
from .expectimax import Evaluation
from .fitted_evaluation import FOR_SHORT_PLAYOUTS, fitted_evaluation
from .knowledge import move_prior, playout_policy
from .move_statistics import MoveNames, MoveStatistics
from .objective import MARGIN_WEIGHT, objective_of
from .survey import checked_outcome

EXPLORATION = 0.45
SHORT_PLAYOUT = 4
SHORT_PLAYOUT_EXPLORATION = 0.12
"""An evaluation varies far less than a game's result does, so it needs less exploration."""
RAVE_BIAS = 0.002
"""How far all-moves-as-first values are taken to be from the truth, squared. A larger bias trusts them less."""
GRAVE_VISITS = 30
"""A node with fewer visits than this borrows the all-moves-as-first values of its nearest ancestor with more."""
PRIOR_WEIGHT = 0.5
"""What the author's favourite move gains over the others, until visits outweigh it (progressive bias)."""
LARGEST_TREE = 150_000
"""In nodes. It caps memory when the budget is long."""


class Node:
    __slots__ = ("amaf", "bias", "children", "move", "plies", "proof", "seat", "state", "total", "visits")

    def __init__(self, move: str, state: Any) -> None:
        self.move = move
        self.state = state
        self.seat = 0
        self.bias = 0.0
        self.children: Sequence[Node] = ()
        self.visits = 0
        self.total = 0.0  # the payoffs so far of the seat that played `move`
        self.amaf: dict[tuple[int, str], list[float]] | None = None  # visits and total of each later move
        self.proof: Sequence[float] | None = None  # the payoffs under best play, once known
        self.plies = 0  # how far off the proved end is


class Tree:
    def __init__(self, turn: Turn[Any]) -> None:
        self.rules, self.objective = turn.rules, objective_of(turn.rules)
        self.prior, self.policy = move_prior(turn.rules), playout_policy(turn.rules)
        self.statistics = MoveStatistics(len(turn.rules.seats), draw_payoff(turn.rules))
        self.root = Node("", turn.state)
        self.history = turn.history
        self.evaluation: Evaluation | None = None

    def move_on(self, turn: Turn[Any]) -> bool:
        """Keep what still applies, if `turn` is later in the same game. Returns whether it is."""
        if turn.rules is not self.rules or turn.history[: len(self.history)] != self.history:
            return False
        node: Node | None = self.root
        for move in turn.history[len(self.history) :]:
            node = next((child for child in node.children if child.move == move), None) if node else None
        self.root = node if node and node.state == turn.state else Node("", turn.state)
        self.history = turn.history
        self.statistics.age()
        return True

    def search(self, turn: Turn[Any]) -> Iterator[Decision]:
        self._begin(turn)
        if not self.root.children:
            self._expand(self.root)  # so that even the smallest budget finds a win in one
        yield self._decision()
        if not turn.budget.nodes and self.root.proof is None:
            self.evaluation = fitted_evaluation(turn, FOR_SHORT_PLAYOUTS)
        limit, most_plies = turn.budget.nodes or LARGEST_TREE, self.objective.most_plies(turn.budget)
        while self.root.proof is None and self.simulations < limit and not turn.expired():
            self._simulate()
            if self.simulated_plies + self.nodes > most_plies:
                break
        yield self._decision()

    def _begin(self, turn: Turn[Any]) -> None:
        self.turn, self.random = turn, Random(turn.seed)
        self.simulations = self.nodes = self.simulated_plies = 0
        self.names = MoveNames()
        for move in turn.history:
            self.names.play(move)

    def _simulate(self) -> None:
        node = reference = self.root
        path, played, names = [node], [], MoveNames(self.names)
        while node.proof is None and (node.visits or node is self.root):
            if not node.children:
                if self.nodes > LARGEST_TREE:
                    break
                self._expand(node)
                continue
            if node.visits >= GRAVE_VISITS:
                reference = node
            child = self._select(node, reference.amaf or {}, names)
            played.append((node.seat, names.play(child.move)))
            path.append(node := child)
        solved = node.proof is not None
        payoffs = node.proof or self._playout(node.state, played, names)
        ended = solved or not self.evaluation
        self.statistics.record(played, payoffs, ended and payoffs[played[-1][0]] >= 1 - MARGIN_WEIGHT)
        for depth in reversed(range(len(path) - 1)):
            parent = path[depth]
            node.visits += 1
            node.total += payoffs[parent.seat]
            solved = solved and self._prove(parent)
            if not depth or parent.visits >= GRAVE_VISITS // 3:
                _record_amaf(parent, played[depth:], payoffs)
            node = parent
        node.visits += 1
        self.simulations += 1
        self.simulated_plies += len(played)

    def _expand(self, node: Node, among: Sequence[str] = ()) -> None:
        """Every move is tried at once, so that a win in one is proved without a playout."""
        rules, children = self.rules, []
        node.seat, moves = rules.turn(node.state), rules.moves(node.state)
        weights = self.prior(node.state, moves) if self.prior else {}
        moves = list(among or weights or moves)
        self.random.shuffle(moves)
        for move in moves:
            children.append(child := Node(move, rules.play(node.state, move)))
            child.bias = PRIOR_WEIGHT * weights.get(move, 0)
            if outcome := checked_outcome(rules, child.state):
                child.proof = self.objective.scores(self.objective.values(outcome))
        node.children = children
        self.nodes += len(children)
        self._prove(node)

    def _select(self, node: Node, amaf: dict[tuple[int, str], list[float]], names: MoveNames) -> Node:
        exploration = SHORT_PLAYOUT_EXPLORATION if self.evaluation else EXPLORATION
        reach, seat = exploration * sqrt(log(node.visits + 2)), node.seat
        best, highest = node.children[0], -1.0
        for child in node.children:
            visits = child.visits
            if child.proof:
                bound = child.proof[seat] or -0.5  # a proved loss is never searched again
            else:
                seen, total = amaf.get((seat, name := names[child.move]), (0, 0))
                # The all-moves-as-first value counts as this many visits.
                weight = 1 + seen / (1 + RAVE_BIAS * 4 * seen)
                prior = (total + self.statistics.mean(seat, name)) / (seen + 1)
                bound = (child.total + weight * prior) / (visits + weight) + (reach + child.bias) / sqrt(
                    visits + 1
                )
            if bound > highest:
                best, highest = child, bound
        return best

    def _playout(self, state: Any, played: list[tuple[int, str]], names: MoveNames) -> Sequence[float]:
        rules, choose, random, policy = self.rules, self.statistics.choose, self.random, self.policy
        objective, deal_end = self.objective, self.objective.deal_end
        for ply in range(1, objective.longest_playout):
            moves = rules.moves(state)
            if not moves or (not ply % 32 and self.turn.expired()):
                break
            if self.evaluation and ply > SHORT_PLAYOUT:
                return self.evaluation(state)
            seat = rules.turn(state)
            move = policy(state, moves, random) if policy else choose(seat, moves, names, random)
            played.append((seat, names.play(move)))
            before, state = state, rules.play(state, move)
            if deal_end and (values := deal_end(before, move, state)):
                return objective.scores(values)
        return objective.scores(objective.playout_values(state))

    def _prove(self, node: Node) -> bool:
        """A node is proved by one child that wins for its mover, or by all of its children."""
        best = self._best(node)
        if best.proof and (best.proof[node.seat] == 1 or all(child.proof for child in node.children)):
            node.proof, node.plies = best.proof, best.plies + 1
        return node.proof is not None

    def _best(self, node: Node) -> Node:
        """The quickest proved win, else the most tried move unless a proved draw is better, else the slowest loss."""
        candidates = [child for child in node.children if child.proof]
        if unproved := [child for child in node.children if not child.proof]:
            candidates.append(max(unproved, key=lambda child: (child.visits, child.total)))
        return max(candidates, key=lambda child: worth(child, node.seat))

    def _line(self, node: Node) -> tuple[str, ...]:
        line = [node.move]
        while node.children and (node.proof or node.visits > 20):
            node = self._best(node)
            line.append(node.move)
        return tuple(line)

    def _after_reply(self, node: Node) -> float | None:
        """A move's score after the opponent's best reply. The move's own average also includes the poor replies."""
        teams = teams_of(self.rules)
        if not node.children or len(teams) != 2 or (node.seat in teams[0]) == (self.root.seat in teams[0]):
            return None
        return 1 - worth(self._best(node), node.seat)[0]

    def _note(self, best: Node, games: int) -> Note:
        text = f"Played out {games:,} trial games, {best.visits:,} of them after this move."
        return Note(
            label="mcts", text=text, data={"simulations": self.simulations, "proved": best.proof is not None}
        )

    def _decision(self) -> Decision:
        best, seat = self._best(self.root), self.root.seat
        score, line = _score(best, seat), self._line(best)
        # The mean of the move that did best flatters it, and the mean of the best reply flatters the opponent.
        if not best.proof and (after_reply := self._after_reply(best)) is not None:
            score = (score + after_reply) / 2
        others = [
            Finding(line=(child.move,), score=min(score, _score(child, seat)))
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


def _score(node: Node, seat: int) -> float:
    return node.proof[seat] if node.proof else (node.total + 0.5) / (node.visits + 1)


def worth(node: Node, seat: int) -> tuple[float, float]:
    """A sort key: the move's score, and then a tie-break that prefers a quick win and a slow loss."""
    payoff = _score(node, seat)
    return payoff, 0 if node.proof is None else -node.plies if payoff > 0.5 else node.plies


def _record_amaf(node: Node, played: Sequence[tuple[int, str]], payoffs: Sequence[float]) -> None:
    if node.amaf is None:
        node.amaf = {}
    amaf = node.amaf
    for key in set(played):
        if entry := amaf.get(key):
            entry[0] += 1
            entry[1] += payoffs[key[0]]
        else:
            amaf[key] = [1, payoffs[key[0]]]


_kept: list[Tree] = []


def tree_search(turn: Turn[Any]) -> Iterator[Decision]:
    """A search with a fixed number of simulations must repeat exactly, so only one on the clock keeps its tree."""
    if turn.budget.nodes:
        return Tree(turn).search(turn)
    if not (_kept and _kept[0].move_on(turn)):
        _kept[:] = [Tree(turn)]
    return _kept[0].search(turn)
