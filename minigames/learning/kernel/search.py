"""A tree search that gathers its leaves, from one tree or from many, for the network to judge together.

With a policy, the network judges a leaf and weighs its moves. Without one, it judges the afterstate of every move:
the position once the move is made, and before any roll.
"""

from itertools import compress
from math import exp
from typing import Any, Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from .nodes import Node, Untried
from .readers import Encoder

EVEN_SHARE: Final = 0.15
"""Without a policy, this share of the prior is spread evenly, so that no move is ruled out."""
LOGITS_FOR_A_PAYOFF: Final = 10.0
"""How far noise in the values also moves the policy, which alone decides a very short search."""


class Pending:
    """A row that waits for the network. The node gains `weight` times the values that come back."""

    def __init__(self, node: Node, seat: i64, weight: float, base: float, scale: float) -> None:
        self.node, self.seat, self.weight, self.base, self.scale = node, seat, weight, base, scale


class Search:
    def __init__(self, game: Any, random: Any) -> None:
        """`game` is a `LearnedGame`."""
        self.game, self.random = game, random
        self.encoder: Encoder = game.encoder
        self.turn, self.moves, self.play = game.rules.turn, game.rules.moves, game.rules.play
        self.prior, self.ending, self.frame = game.prior, game.ending, game.frame
        self.outcome, self.has_deals = game.rules.outcome, bool(game.objective.deal_end)
        self.viewpoint = game.viewpoint
        self.seats: i64 = len(game.rules.seats)
        self.outputs: i64 = game.design.outputs
        self.sides = vec[i64](game.sides)
        self.has_policy: bool = game.design.has_policy
        self.has_dice: bool = game.design.dice != "none"
        self.highest: float = game.objective.highest
        self.exploration = self.reduction = self.greed = self.overlooked_share = self.noise = 0.0
        self.temperature = 1.0
        self.expansions: i64 = 0
        self.rows = BytesWriter()
        self.pending: list[Pending] = []
        self.expanded: list[Node] = []
        self.paths: list[list[Node]] = []
        self.listed: list[list[str]] = []
        """With a policy, the moves of each pending row."""
        self.transpositions: dict[tuple[int, Any], Node] | None = None
        """If set, the node that was expanded first for each depth and state. The depth keeps cycles out."""

    def root(self, state: Any, draws: Any, moves: Any, by_prior: bool = True) -> Node:
        """A new tree with these first moves, whose first expansion waits for the network."""
        root = Node("", self._zeros())
        root.state, root.draws, root.waiting = state, draws, 1
        self._expand(root, moves, by_prior)
        self.paths.append([root])
        return root

    def simulate(self, root: Node, first: Node | None = None) -> bool:
        """Descend to a leaf, by way of `first` if it is given. False if that leaf is waiting already."""
        node, path = root, [root]
        if first is not None:
            path.append(node := first)
        while node.visits and node.children and not node.is_proved:
            path.append(node := node.select(self.exploration, self.reduction))
        if node.waiting and not node.visits:
            return False
        for step in path:
            step.waiting += 1
        self.paths.append(path)
        if node.is_leaf or node.children:
            self.expansions += 1
        else:
            self._open(path[-2], node, len(path))
        return True

    def look_at_endings(self, node: Node) -> None:
        """Play each move, so that no policy can hide a win in one."""
        for child in node.children:
            if child.state is None and not self.has_dice:
                self._reach(node, child)
        node.back_up(self.greed, self.highest)

    def _open(self, parent: Node, node: Node, depth: int) -> None:
        if self.has_dice:
            self._roll(parent, node)
            return
        if node.state is None:
            self._reach(parent, node)
        if node.is_leaf:
            self.expansions += 1
        elif not self._transposes(node, depth):
            self._expand(node, None, True)

    def _transposes(self, node: Node, depth: int) -> bool:
        """If other moves have led to the same state, the two nodes share their children from now on."""
        if self.transpositions is None:
            return False
        try:
            first = self.transpositions.setdefault((depth, node.state), node)
        except TypeError:  # a state need not be hashable
            self.transpositions = None
            return False
        if first is not node:
            node.seat, node.children, node.estimate = first.seat, first.children, first.estimate
        return first is not node

    def _reach(self, parent: Node, node: Node) -> None:
        node.state = self.play(parent.state, node.move)
        if self.has_deals or self.outcome(node.state) is not None:
            self._end(node, self.ending(parent.state, node.move, node.state), True)

    def _end(self, node: Node, ending: Any, is_certain: bool) -> None:
        """`ending` is None if play goes on, or else the values and whether the whole game is over."""
        if ending is not None:
            node.estimate = node.values = vec[float]([float(value) for value in ending[0]])
            node.is_leaf = node.is_judged = True
            node.is_proved = is_certain and bool(ending[1])

    def _roll(self, parent: Node, node: Node) -> None:
        """Expand every outcome at once, since a few of them would say more about luck than about the move."""
        outcomes = self.game.rolls(parent.state, node.move, parent.draws)
        node.is_roll = len(outcomes) > 1 or len(outcomes[0][3]) > len(parent.draws)
        for probability, state, ending, draws in outcomes:
            child = node
            if node.is_roll:
                child = Node("", node.values)
                child.prior, child.visits = probability, 1
                node.children.append(child)
            child.state, child.draws = state, draws
            self._end(child, ending, not node.is_roll)
            if child.is_leaf:
                self.expansions += 1
            else:
                self._expand(child, None, True)

    def _expand(self, node: Node, among: Any, by_prior: bool) -> None:
        self.expansions += 1
        state = node.state
        if self.has_dice:
            self.game.fixed_dice.known = node.draws
        node.seat = self.turn(state)
        legal = among or self.moves(state)
        if not legal:
            raise ValueError("moves() is empty in a state that has no outcome")
        weights = self.prior(state, legal) if by_prior and self.prior is not None else None
        moves: list[str] = list(legal if weights is None else compress(legal, weights)) or list(legal)
        if self.overlooked_share:
            seen = [move for move in moves if self.random.random() >= self.overlooked_share]
            moves = seen or [self.random.choice(moves)]
        self.expanded.append(node)
        if self.has_policy:
            # The author's prior only rules moves out, since a policy that imitates its own search would be
            # multiplied by it again and again.
            self._ask(node, state, 1.0)
            self.listed.append(moves)
            return
        priors = {} if weights is None else dict(zip(legal, weights, strict=True))
        for move in moves:
            child = Node(move, node.values)
            child.prior = float(priors[move]) if priors else 1.0
            node.children.append(child)
            self._ask_about_afterstate(node, child)

    def _ask_about_afterstate(self, parent: Node, node: Node) -> None:
        if not self.has_dice:
            self._reach(parent, node)
            if not node.is_leaf:
                self._ask(node, node.state, 1.0)
            return
        state, twin, ending, is_certain, others = self.game.afterstate(parent.state, node.move)
        if others is None and ending is not None:
            self._end(node, ending, is_certain)
        elif others is None:
            self._ask(node, state, 1.0)
            if twin is not None:
                self._keep_what_agrees(twin)
        else:
            node.estimate = node.values = self._zeros()
            node.is_judged = True
            for weight, state, ending, _ in others:
                if ending is None:
                    self._ask(node, state, weight)
                else:
                    for seat in range(self.seats):
                        node.values[seat] += float(weight * ending[0][seat])

    def _keep_what_agrees(self, twin: Any) -> None:
        """Take a roll's new pieces off the last row, by comparing it with the same move after another roll."""
        other = self.encoder.row(twin, self.pending[-1].seat)
        start = i64(len(self.rows)) - self.encoder.width
        for index in range(self.encoder.width):
            if other[index] < self.rows[start + index]:
                self.rows[start + index] = other[index]

    def _ask(self, node: Node, state: Any, weight: float) -> None:
        seat = i64(self.viewpoint(state)) % self.seats
        base, scale = 0.0, 1.0
        if self.frame is not None:
            base, scale = self.frame(state)
        if weight == 1.0:
            node.estimate = node.values = self._zeros()
        node.row = len(self.pending)
        self.pending.append(Pending(node, seat, weight, base, scale))
        self.encoder.append(self.rows, state, seat)

    def waiting_rows(self) -> bytes:
        return self.rows.getvalue()

    def answer(self, outputs: list[float], priors: list[float]) -> None:
        """Take the network's values for the waiting rows and, with a policy, its priors for their moves."""
        at: i64 = 0
        for pending in self.pending:
            self._add_values(pending, outputs, at)
            at += self.outputs
        if self.has_policy:
            self._weigh_by_policy(priors)
        else:
            for node in self.expanded:
                self._weigh_by_values(node)
                node.back_up(self.greed, self.highest)
        for path in self.paths:
            for index in range(i64(len(path)) - 1, i64(-1), -1):
                path[index].waiting -= 1
                path[index].visits += 1
                path[index].back_up(self.greed, self.highest)
        self.rows = BytesWriter()
        self.pending, self.expanded, self.paths, self.listed = [], [], [], []

    def _add_values(self, pending: Pending, outputs: list[float], at: i64) -> None:
        """One output is the value of the looking seat's side. Several are each seat's, from the looking one."""
        values = pending.node.values
        error: float = self.random.gauss(0, self.noise) if self.noise else 0.0
        for seat in range(self.seats):
            if self.outputs > 1:
                output = outputs[at + (seat + self.seats - pending.seat) % self.seats]
                value = pending.base + pending.scale * output + (-error if seat == pending.seat else error)
            else:
                value = pending.base + pending.scale * outputs[at] + error
                if self.sides[seat] != self.sides[pending.seat]:
                    value = 1 - value
            if self.highest == 1:  # an estimate must never rank with a proof
                value = min(max(value, 1e-6), 1 - 1e-6)
            values[seat] += pending.weight * value
        pending.node.is_judged = True

    def _weigh_by_policy(self, priors: list[float]) -> None:
        """A root gets all its children at once, and any other node only the first."""
        at: i64 = 0
        for number in range(i64(len(self.expanded))):
            node, moves = self.expanded[number], self.listed[number]
            own = vec[float]([0.0] * len(moves))
            for index in range(i64(len(moves))):
                own[index] = priors[at + index]
            at += i64(len(moves))
            if self.noise:
                self._misjudge(own)
            node.untried = Untried(moves, own)
            for _ in range(1 if node.move else len(moves)):
                node.widen()

    def _misjudge(self, priors: vec[float]) -> None:
        total = 0.0
        for index in range(i64(len(priors))):
            priors[index] *= exp(float(self.random.gauss(0, LOGITS_FOR_A_PAYOFF * self.noise)))
            total += priors[index]
        for index in range(i64(len(priors))):
            priors[index] /= total

    def _weigh_by_values(self, node: Node) -> None:
        best = node.greediest()
        node.estimate = node.values = best.values
        node.is_judged = True
        total = 0.0
        for child in node.children:
            gap = (child.values[node.seat] - best.values[node.seat]) / self.temperature
            child.prior = (child.prior or 1.0) * exp(max(gap, -30.0))
            total += child.prior
        for child in node.children:
            child.prior = (1 - EVEN_SHARE) * child.prior / total + EVEN_SHARE / len(node.children)

    def _zeros(self) -> vec[float]:
        return vec[float]([0.0] * self.seats)
