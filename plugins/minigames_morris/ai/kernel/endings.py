"""Endgame tables: the result of every position with few men and none in hand.

There is a table for each number of the mover's men and the other side's. Positions that are images of one another
share an entry. An entry is DRAWN, or one more than the plies that the game lasts with best play: the mover wins
if those are odd.
"""

from math import comb
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from .board import FEWEST_MEN, count
from .symmetry import SYMMETRIES, image, inverse

MOST_MEN: Final = 9
MOST_A_SIDE: Final = MOST_MEN - FEWEST_MEN
POINTS: Final = 24
DRAWN: Final = 0
LOST: Final = 1
UNKNOWN: Final = -1


def table_size(layout: "Layout", men: i64, other_men: i64) -> i64:
    return len(layout.representatives[men]) * _PLACINGS[men * 8 + other_men]


def _byte_rank(index: int) -> int:
    """What one byte of a set adds to its rank. The index is the byte's place, the points below it, and its bits."""
    first, below = 8 * (index >> 11), index >> 8 & 7
    points = [first + bit for bit in range(8) if index >> bit & 1]
    return sum([comb(point, below + number + 1) for number, point in enumerate(points)])


_PLACINGS: Final = vec[i64]([comb(POINTS - (index >> 3), index & 7) for index in range(64)])


@final
class Layout:
    """Where each position is in its table: by the class of the mover's men, then the rank of the others among the
    points that are left. A set's rank is its place among those of its size, in numerical order.
    """

    def __init__(self) -> None:
        self._byte_ranks: Final = vec[i64]([_byte_rank(index) for index in range(3 << 11)])
        # These three go by the number of men.
        self.sets: Final = vec[vec[i64]]([_sets_of(men) for men in range(MOST_A_SIDE + 1)])
        self.representatives: Final = vec[vec[i64]]([vec[i64]() for _ in self.sets])
        # By rank: the set's class, above a bit for each symmetry that turns it into the class's representative.
        self._classes: Final = vec[vec[i64]]([vec[i64]([0] * len(sets)) for sets in self.sets])
        for men in range(i64(FEWEST_MEN), MOST_A_SIDE + 1):
            self._classify(men)

    def _classify(self, men: i64) -> None:
        sets, classes, representatives = self.sets[men], self._classes[men], vec[i64]()
        for rank in range(len(sets)):
            if not classes[rank]:
                for symmetry in range(i64(SYMMETRIES)):
                    other = self._rank(image(sets[rank], symmetry))
                    classes[other] |= len(representatives) << SYMMETRIES | i64(1) << inverse(symmetry)
                representatives = append(representatives, sets[rank])
        self.representatives[men] = representatives

    def _rank(self, points: i64) -> i64:
        ranks = self._byte_ranks
        middle = 1 << 11 | count(points & 0xFF) << 8 | points >> 8 & 255
        return (
            ranks[points & 255] + ranks[middle] + ranks[2 << 11 | count(points & 0xFFFF) << 8 | points >> 16]
        )

    def index(self, own: i64, other: i64) -> i64:
        men = count(own)
        entry = self._classes[men][self._rank(own)]
        number, symmetries = entry >> SYMMETRIES, entry & 0xFFFF
        # If the mover's men are symmetrical, the other side's decide between the images.
        least: i64 = 1 << POINTS
        while symmetries:
            least = min(least, image(other, count((symmetries & -symmetries) - 1)))
            symmetries &= symmetries - 1
        taken = self.representatives[men][number]
        while taken:
            below = (taken & -taken) - 1
            least = least & below | least >> 1 & ~below
            taken = (taken & taken - 1) >> 1
        return number * _PLACINGS[men * 8 + count(other)] + self._rank(least)

    def position(self, men: i64, other_men: i64, index: i64) -> tuple[i64, i64]:
        """The mover's men and the other side's at an index."""
        placings = _PLACINGS[men * 8 + other_men]
        own, other = self.representatives[men][index // placings], self.sets[other_men][index % placings]
        taken = own
        while taken:
            below = (taken & -taken) - 1
            other = other & below | (other & ~below) << 1
            taken &= taken - 1
        return own, other


def _sets_of(men: i64) -> vec[i64]:
    """In numerical order, by Gosper's method."""
    sets = vec[i64]()
    points: i64 = (i64(1) << men) - 1
    while 0 < points < 1 << POINTS:
        sets = append(sets, points)
        lowest = points & -points
        carried = points + lowest
        points = carried | ((points ^ carried) >> 2) // lowest
    return sets


@final
class Endings:
    """The tables of one rule set, as far as they are at hand."""

    def __init__(self, layout: Layout) -> None:
        self.layout: Final = layout
        self._tables: Final = vec[vec[u8]]([vec[u8]() for _ in range(64)])

    def table(self, men: i64, other_men: i64) -> vec[u8]:
        """Empty if it is not at hand."""
        return self._tables[men * 8 + other_men]

    def add(self, men: i64, other_men: i64, entries: bytes) -> None:
        if len(entries) != table_size(self.layout, men, other_men):
            raise ValueError("the table has the wrong size")
        self._tables[men * 8 + other_men] = vec[u8](entries)

    def probe(self, own: i64, other: i64) -> i64:
        """The entry of a position with no men in hand, or UNKNOWN."""
        men, other_men = count(own), count(other)
        if men < FEWEST_MEN:
            return LOST
        if men + other_men > MOST_MEN or other_men < FEWEST_MEN:
            return UNKNOWN
        table = self._tables[men * 8 + other_men]
        return i64(table[self.layout.index(own, other)]) if len(table) else i64(UNKNOWN)
