"""One simulation of Monte Carlo tree search: selection, expansion, playout and backpropagation."""

from collections.abc import Callable, Sequence
from math import log, sqrt
from random import Random
from typing import Any, Final, final

from .move_statistics import Move, MoveStatistics, Record

EXPLORATION: Final = 0.45
SHORT_PLAYOUT: Final = 4
SHORT_PLAYOUT_EXPLORATION: Final = 0.12
"""An evaluation varies far less than a game's result does, so it needs less exploration."""
RAVE_BIAS: Final = 0.002
"""How far all-moves-as-first values are taken to be from the truth, squared. A larger bias trusts them less."""
GRAVE_VISITS: Final = 30
"""A node with fewer visits than this borrows the all-moves-as-first values of its nearest ancestor with more."""
PRIOR_WEIGHT: Final = 0.5
"""What the author's favourite move gains over the others, until visits outweigh it (progressive bias)."""
LARGEST_TREE: Final = 150_000
"""In nodes. It caps memory when the budget is long."""


@final
class Tally:
    def __init__(self) -> None:
        self.visits = 0.0
        self.total = 0.0


@final
class Node:
    def __init__(self, move: str, statistics: Move, state: Any) -> None:
        self.move: Final = move
        self.statistics: Final = statistics
        self.state: Final = state
        self.seat = 0
        self.bias = 0.0
        self.children: list[Node] = NO_CHILDREN
        self.visits = 0
        self.total = 0.0  # the payoffs so far of the seat that played `move`
        self.amaf: dict[Record, Tally] | None = None  # the results of each later move
        self.proof: list[float] | None = None  # the payoffs under best play, once known
        self.plies = 0  # how far off the proved end is

    def score(self, seat: int) -> float:
        return (self.total + 0.5) / (self.visits + 1) if self.proof is None else self.proof[seat]

    def worth(self, seat: int) -> tuple[float, int]:
        """A sort key: the move's score, and then a tie-break that prefers a quick win and a slow loss."""
        payoff = self.score(seat)
        return payoff, 0 if self.proof is None else -self.plies if payoff > 0.5 else self.plies

    def best(self) -> "Node":
        """The quickest proved win, else the most tried move unless a proved draw is better, else the slowest loss."""
        proved: Node | None = None
        tried: Node | None = None
        for child in self.children:
            if child.proof is not None:
                if proved is None or child.worth(self.seat) > proved.worth(self.seat):
                    proved = child
            elif (
                tried is None
                or child.visits > tried.visits
                or (child.visits == tried.visits and child.total > tried.total)
            ):
                tried = child
        if tried is not None and (proved is None or tried.worth(self.seat) > proved.worth(self.seat)):
            return tried
        assert proved is not None
        return proved

    def prove(self) -> bool:
        """A node is proved by one child that wins for its mover, or by all of its children."""
        best = self.best()
        if best.proof is not None and (
            best.proof[self.seat] == 1 or all(child.proof is not None for child in self.children)
        ):
            self.proof, self.plies = best.proof, best.plies + 1
        return self.proof is not None


NO_CHILDREN: Final[list[Node]] = []
"""Most nodes are leaves, so they share one list."""


@final
class Simulator:
    """Simulations from one root, for one search."""

    def __init__(
        self,
        root: Node,
        statistics: MoveStatistics,
        *,
        rules: Any,
        objective: Any,
        prior: Callable[[Any, Sequence[str]], dict[str, float]] | None,
        policy: Callable[[Any, Sequence[str], Random], str] | None,
        seed: int,
        expired: Callable[[], bool],
    ) -> None:
        self.root: Final = root
        self._statistics: Final = statistics
        self._turn: Final[Callable[[Any], int]] = rules.turn
        self._moves: Final[Callable[[Any], Sequence[str]]] = rules.moves
        self._play: Final[Callable[[Any, str], Any]] = rules.play
        self._objective: Final = objective
        self._prior: Final = prior
        self._policy: Final = policy
        self._random: Final = Random(seed)
        self._expired: Final = expired
        self.evaluation: Callable[[Any], Sequence[float]] | None = None
        self.simulations = 0
        self.nodes = 0
        self.plies = 0

    def simulate(self, first: Node | None = None) -> None:
        """If the `first` move is given, the root stays unproved: one proved move does not settle the others' scores."""
        statistics, node, reference = self._statistics, self.root, self.root
        path: list[Node] = []
        while node.proof is None and (node.visits or node is self.root):
            if not node.children:
                if self.nodes > LARGEST_TREE:
                    break
                self.expand(node)
                node.prove()
                continue
            if node.visits >= GRAVE_VISITS:
                reference = node
            child = self.select(node, node.children, reference) if first is None or path else first
            statistics.play(node.seat, child.statistics)
            path.append(node)
            node = child
        solved, played = node.proof is not None, statistics.played
        payoffs = node.proof or [float(payoff) for payoff in self._playout(node.state)]
        ended = solved or self.evaluation is None
        statistics.finish(payoffs, ended and payoffs[played[-1].seat] >= self._objective.least_win)
        for depth in range(len(path) - 1, -1, -1):
            parent = path[depth]
            node.visits += 1
            node.total += payoffs[parent.seat]
            solved = solved and (depth > 0 or first is None) and parent.prove()
            if not depth or parent.visits >= GRAVE_VISITS // 3:
                _record_amaf(parent, played, depth, payoffs)
            node = parent
        node.visits += 1
        self.simulations += 1
        self.plies += len(played)

    def expand(self, node: Node, among: Sequence[str] = ()) -> None:
        """Every move is tried at once, so that a win in one is proved without a playout."""
        node.seat, legal = self._turn(node.state), self._moves(node.state)
        weights = {} if self._prior is None else self._prior(node.state, legal)
        moves, children, final_scores = list(among or weights or legal), [], self._objective.final_scores
        self._random.shuffle(moves)
        for move in moves:
            child = Node(move, self._statistics.move(move), self._play(node.state, move))
            child.bias = PRIOR_WEIGHT * weights.get(move, 0.0)
            child.proof = final_scores(child.state)
            children.append(child)
        node.children = children
        self.nodes += len(children)

    def select(self, node: Node, children: list[Node], reference: Node) -> Node:
        """The best of some of a node's `children`, with the all-moves-as-first values of `reference`."""
        exploration = EXPLORATION if self.evaluation is None else SHORT_PLAYOUT_EXPLORATION
        reach, seat, amaf = exploration * sqrt(log(node.visits + 2)), node.seat, reference.amaf or {}
        best, highest = children[0], -1.0
        for child in children:
            if child.proof is not None:
                bound = child.proof[seat] or -0.5  # a proved loss is never searched again
            else:
                record = self._statistics.record(seat, child.statistics)
                tally = amaf.get(record)
                seen, total = (0.0, 0.0) if tally is None else (tally.visits, tally.total)
                # The all-moves-as-first value counts as this many visits.
                weight = 1 + seen / (1 + RAVE_BIAS * 4 * seen)
                prior, visits = (total + record.mean) / (seen + 1), float(child.visits)
                bound = (child.total + weight * prior) / (visits + weight)
                bound += (reach + child.bias) / sqrt(visits + 1)
            if bound > highest:
                best, highest = child, bound
        return best

    def _playout(self, state: Any) -> Any:
        """Each seat's payoff."""
        statistics, objective, policy, fraction = (
            self._statistics,
            self._objective,
            self._policy,
            self._random.random,
        )
        deal_end = objective.deal_end
        longest: int = objective.longest_playout
        for ply in range(1, longest):
            moves = self._moves(state)
            if not moves or (not ply % 32 and self._expired()):
                break
            if self.evaluation is not None and ply > SHORT_PLAYOUT:
                return self.evaluation(state)
            seat = self._turn(state)
            move = (
                statistics.choose(seat, moves, fraction)
                if policy is None
                else policy(state, moves, self._random)
            )
            statistics.play(seat, statistics.move(move))
            before, state = state, self._play(state, move)
            if deal_end is not None and (values := deal_end(before, move, state)):
                return objective.scores(values)
        return objective.scores(objective.playout_values(state))


def _record_amaf(node: Node, played: list[Record], depth: int, payoffs: list[float]) -> None:
    """Count each of the moves from `depth` on, once."""
    if node.amaf is None:
        node.amaf = {}
    for index in range(depth, len(played)):
        played[index].is_counted = False
    for index in range(depth, len(played)):
        record = played[index]
        if not record.is_counted:
            record.is_counted = True
            tally = node.amaf.get(record)
            if tally is None:
                tally = Tally()
                node.amaf[record] = tally
            tally.visits += 1
            tally.total += payoffs[record.seat]
