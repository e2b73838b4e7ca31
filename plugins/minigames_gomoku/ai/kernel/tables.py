"""Look-up tables: from a line to its shapes, and from a point's four shapes to their worth."""

from itertools import permutations
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .shapes import DEAD, FIVE_IN_A_ROW, MIDDLE, OPEN_FOUR, shape_of, threat_of

# A pattern is a side's four shapes at a point, four bits each. A code is both sides' patterns.
PATTERN_BITS: Final = 16
PATTERN: Final = 0xFFFF
SHAPE: Final = 15

# A rating holds a threat in its lowest bits, then the worth to a waiting side, then to the side to move.
THREAT_BITS: Final = 3
THREAT: Final = 7
WORTH_BITS: Final = 28


@final
class Windows:
    """Both sides' shapes at a point, by what is around it on one line. Filled as they are met."""

    def __init__(self, exact: bool) -> None:
        self.exact = exact
        self.reach: i64 = 5 if exact else 4
        self.half: i64 = (1 << 2 * self.reach) - 1
        self.known: Final = vec[i64]([0] * (1 << 4 * self.reach))

    def shapes(self, line: i64, shift: i64) -> i64:
        """The shapes at bit `shift` of a line: the first side's, and `PATTERN_BITS` higher the second's."""
        span = 2 * self.reach
        key = (line >> (shift - span) & self.half) | (line >> (shift + 2) & self.half) << span
        return self.known[key] or self.learn(key)

    def learn(self, key: i64) -> i64:
        first: i64 = 0
        second: i64 = 0
        for index in range(2 * self.reach):
            bit = MIDDLE - self.reach + index + (1 if index >= self.reach else 0)
            first |= (key >> 2 * index & 1) << bit
            second |= (key >> 2 * index + 1 & 1) << bit
        # The edge has both sides' bits, so it blocks both.
        shapes: i64 = (
            shape_of(first, second, self.exact) | shape_of(second, first, self.exact) << PATTERN_BITS
        )
        self.known[key] = shapes
        return shapes


@final
class Patterns:
    """What each pattern threatens and is worth: the sum of a weight for every pair of its shapes.

    The four triangles of weights are described in `ai.weights`.
    """

    def __init__(
        self,
        moving: list[list[int]],
        waiting: list[list[int]],
        making: list[list[int]],
        blocking: list[list[int]],
        initiative: list[list[int]],
    ) -> None:
        self.ratings: Final = vec[i64]([0] * (PATTERN + 1))
        self.making: Final = vec[i64]([0] * (PATTERN + 1))
        self.blocking: Final = vec[i64]([0] * (PATTERN + 1))
        self.initiative: Final = vec[i64]([weight for row in initiative for weight in row])
        for a in range(DEAD, FIVE_IN_A_ROW + 1):
            for b in range(DEAD, a + 1):
                for c in range(DEAD, b + 1):
                    for d in range(DEAD, c + 1):
                        worth = (_pairs(moving, a, b, c, d) << WORTH_BITS) + _pairs(waiting, a, b, c, d)
                        rating = worth << THREAT_BITS | threat_of(a, b)
                        makes, blocks = _pairs(making, a, b, c, d), _pairs(blocking, a, b, c, d)
                        for order in set(permutations((a, b, c, d))):
                            pattern = order[0] | order[1] << 4 | order[2] << 8 | order[3] << 12
                            self.ratings[pattern] = rating
                            self.making[pattern] = makes
                            self.blocking[pattern] = blocks


def _pairs(weights: list[list[int]], a: int, b: int, c: int, d: int) -> int:
    """The sum over four shapes, given from the best. A five is never weighed: it is played or blocked."""
    if a > OPEN_FOUR:
        return 0
    first, second, third = weights[a - DEAD], weights[b - DEAD], weights[c - DEAD]
    b, c, d = b - DEAD, c - DEAD, d - DEAD
    return first[b] + first[c] + first[d] + second[c] + second[d] + third[d]
