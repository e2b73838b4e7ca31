"""A node of the trained search, and how values and proofs pass up to it."""

from math import sqrt
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

LOWEST: Final = -1e30


class Untried:
    def __init__(self, moves: list[str], priors: vec[float]) -> None:
        self.moves, self.priors = moves, priors


class Node:
    """A move and what it leads to: a seat's choice, a roll, or the end. The children of a roll have no move."""

    def __init__(self, move: str, values: vec[float]) -> None:
        self.move = move
        self.state: Any = None
        self.draws: Any = None
        """The draws of `Chance` on the way here, if the game has dice."""
        self.seat: i64 = 0
        self.estimate = values
        """Each seat's value by the network alone."""
        self.values = values
        self.prior = 0.0
        """The move's probability, or the roll's."""
        self.visits: i64 = 0
        self.waiting: i64 = 0
        """The simulations through it that wait for the network."""
        self.children: list[Node] = []
        self.untried: Untried | None = None
        """With a policy, the moves that have no child yet. Most are never needed."""
        self.is_roll = False
        self.is_leaf = False
        """Whether the game or the deal ends here, so that there is nothing to expand."""
        self.is_proved = False
        self.plies: i64 = 0
        """How far off the proved end is."""
        self.is_judged = False
        """Whether the values are its own, and not borrowed from its parent."""
        self.row: i64 = -1
        """Its place among the rows that were last sent to the network."""

    def value(self, seat: i64) -> float:
        return self.values[seat]

    def all_values(self) -> list[float]:
        return list(self.values)

    def widen(self) -> None:
        """Give the likeliest untried move its child."""
        untried = self.untried
        assert untried is not None
        moves, priors = untried.moves, untried.priors
        last, best = i64(len(moves)) - 1, i64(0)
        for index in range(last + 1):
            if priors[index] > priors[best]:
                best = index
        child = Node(moves[best], self.values)
        child.prior = priors[best]
        self.children.append(child)
        moves[best], priors[best] = moves[last], priors[last]
        moves.pop()
        if not last:
            self.untried = None

    def best(self, highest: float) -> "Node":
        """The quickest proved win; or else the most visited move, unless a proved result is better than that."""
        seat = self.seat
        proved: Node | None = None
        visited: Node | None = None
        for child in self.children:
            if child.is_proved:
                if proved is None or child.rank(seat) > proved.rank(seat):
                    proved = child
            elif visited is None or child._is_better_tried(visited, seat):
                visited = child
        if proved is None or visited is None:
            return proved or visited or self
        return (
            proved
            if proved.values[seat] >= highest or proved.values[seat] > visited.values[seat]
            else visited
        )

    def greediest(self) -> "Node":
        """The child with the highest value."""
        best = self.children[0]
        for child in self.children:
            if child.values[self.seat] > best.values[self.seat]:
                best = child
        return best

    def rank(self, seat: i64) -> tuple[float, int]:
        """A sort key: the value, and then a tie-break that prefers a quick win and a slow loss."""
        return self.values[seat], int(-self.plies if self.values[seat] > 0.5 else self.plies)

    def _is_better_tried(self, other: "Node", seat: i64) -> bool:
        if self.visits != other.visits:
            return self.visits > other.visits
        if self.values[seat] != other.values[seat]:
            return self.values[seat] > other.values[seat]
        return self.prior > other.prior

    def select(self, exploration: float, reduction: float) -> "Node":
        """PUCT. A roll goes by its odds.

        A move that has no value yet gets its parent's, less up to `reduction` as the likelier ones are explored.
        """
        if self.untried is not None and self.children[-1].visits + self.children[-1].waiting:
            self.widen()
        best, highest = self.children[0], LOWEST
        explored, below = 0.0, i64(0)
        for child in self.children:
            explored += child.prior if child.is_judged else 0.0
            below += child.visits
        # The children have had more visits than this node if a transposition shares them.
        reach = exploration * sqrt(float(max(self.visits, below) + self.waiting))
        unjudged = self.values[self.seat] - reduction * sqrt(explored)
        for child in self.children:
            tries = float(1 + child.visits + child.waiting)
            if self.is_roll:
                bound = LOWEST / 2 if child.is_leaf else child.prior / tries
            elif child.is_proved:
                bound = child.values[self.seat] if child.values[self.seat] > 0 else LOWEST / 2
            else:
                value = child.values[self.seat] if child.is_judged else unjudged
                bound = value + (reach * child.prior - exploration * float(child.waiting) / 2) / tries
            if bound > highest:
                best, highest = child, bound
        return best

    def back_up(self, greed: float, highest: float) -> None:
        """Take the children's values: their mean by visits, mixed with the best one's in the share `greed`."""
        if not self.children or self.is_proved:
            return
        if not self.is_roll and self._prove(highest):
            return
        seats = i64(len(self.values))
        values = vec[float]([0.0] * seats)
        total = 0.0
        if not self.is_roll:
            total = 1.0
            for seat in range(seats):
                values[seat] = self.estimate[seat]
        for child in self.children:
            weight = child.prior if self.is_roll else float(child.visits)
            if weight and (self.is_roll or not child.is_proved or child.values[self.seat] > 0):
                total += weight
                for seat in range(seats):
                    values[seat] += weight * child.values[seat]
        share = 0.0 if self.is_roll else greed
        best = self.greediest().values if share else values
        for seat in range(seats):
            values[seat] = (1 - share) * values[seat] / total + share * best[seat]
        self.values = values

    def _prove(self, highest: float) -> bool:
        """One proved win proves the node, and so do proofs of all its children."""
        is_won, is_closed = False, self.untried is None
        for child in self.children:
            is_closed = is_closed and child.is_proved
            is_won = is_won or (child.is_proved and child.values[self.seat] >= highest)
        if is_won or is_closed:
            best = self.best(highest)
            self.values, self.plies, self.is_proved = best.values, best.plies + 1, True
        return self.is_proved
