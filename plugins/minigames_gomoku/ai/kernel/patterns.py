"""Look-up tables: from a line to its shapes, and from a point's four shapes to their worth."""

from itertools import permutations
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .arrays import zeros
from .shapes import (
    DEAD,
    FIVE,
    FIVE_IN_A_ROW,
    IS_A_FOUL,
    MIDDLE,
    OPEN_FOUR,
    OVERLINE,
    WINS,
    may_be_foul,
    shape_of,
    suspect_threat,
    threat_of,
)

# A pattern is a side's four shapes at a point, four bits each. A code is both sides' patterns.
PATTERN_BITS: Final = 16
PATTERN: Final = 0xFFFF
SHAPE: Final = 15
RESTRICTED: Final = (
    1 << PATTERN_BITS
)  # added to the patterns of Renju's first side, which has its own ratings

# A rating holds a threat in its lowest bits, then the worth to a waiting side, then to the side to move.
THREAT_BITS: Final = 3
THREAT: Final = 7
WORTH_BITS: Final = 28

KNOWN_LINES: Final = 32_749  # a prime, since lines differ in few bits


@final
class Windows:
    """Both sides' shapes at a point, by what is around it on one line. Filled as they are met."""

    def __init__(self, first_overline: int, second_overline: int) -> None:
        self._overlines: Final = (first_overline, second_overline)
        self.has_fouls: Final = first_overline == IS_A_FOUL
        self.reach: i64 = 4 if first_overline == WINS and second_overline == WINS else 5
        self.half: i64 = (1 << 2 * self.reach) - 1
        self.known: Final = zeros(1 << 4 * self.reach)
        # Pairs of a whole line and its score, which `Scores` keeps here so that they outlast one search.
        self.line_scores: Final = zeros(2 * KNOWN_LINES)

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
            shape_of(first, second, self._overlines[0])
            | shape_of(second, first, self._overlines[1]) << PATTERN_BITS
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
        has_fouls: bool,
    ) -> None:
        count = 2 * RESTRICTED if has_fouls else RESTRICTED
        self.ratings: Final = zeros(count)
        self.making: Final = zeros(count)
        self.blocking: Final = zeros(count)
        # Whether a restricted pattern may be forbidden. Such a point is worth nothing, and needs no blocking.
        self.suspect: Final = zeros(count if has_fouls else 0)
        self.initiative: Final = vec[i64]([weight for row in initiative for weight in row])
        for a in range(DEAD, (OVERLINE if has_fouls else FIVE_IN_A_ROW) + 1):
            for b in range(DEAD, a + 1):
                for c in range(DEAD, b + 1):
                    for d in range(DEAD, c + 1):
                        shapes = [a, b, c, d]
                        worth = (_pairs(moving, a, b, c, d) << WORTH_BITS) + _pairs(waiting, a, b, c, d)
                        rating = worth << THREAT_BITS | (FIVE if FIVE_IN_A_ROW in shapes else threat_of(a, b))
                        makes, blocks = _pairs(making, a, b, c, d), _pairs(blocking, a, b, c, d)
                        patterns = patterns_of(a, b, c, d)
                        self._enter(patterns, 0, rating, makes, blocks)
                        if has_fouls and may_be_foul(shapes):
                            self._enter(patterns, RESTRICTED, suspect_threat(shapes), makes, 0)
                            for pattern in patterns:
                                self.suspect[RESTRICTED + pattern] = 1
                        elif has_fouls:
                            self._enter(patterns, RESTRICTED, rating, makes, blocks)

    def _enter(self, patterns: list[int], offset: i64, rating: i64, makes: i64, blocks: i64) -> None:
        for pattern in patterns:
            self.ratings[offset + pattern] = rating
            self.making[offset + pattern] = makes
            self.blocking[offset + pattern] = blocks


def patterns_of(a: int, b: int, c: int, d: int) -> list[int]:
    """Four shapes in every order."""
    return [
        order[0] | order[1] << 4 | order[2] << 8 | order[3] << 12 for order in set(permutations((a, b, c, d)))
    ]


def _pairs(weights: list[list[int]], a: int, b: int, c: int, d: int) -> int:
    """The sum over four shapes, given from the best. A five is never weighed: it is played or blocked."""
    if a > OPEN_FOUR:
        return 0
    first, second, third = weights[a - DEAD], weights[b - DEAD], weights[c - DEAD]
    b, c, d = b - DEAD, c - DEAD, d - DEAD
    return first[b] + first[c] + first[d] + second[c] + second[d] + third[d]
