"""The transposition table."""

from typing import Final, final

from mypy_extensions import i64

from .board import zeros

NO_MOVE: Final = -1

# The bound of a stored value. A value that is both bounds is exact.
LOWER_BOUND: Final = 1
UPPER_BOUND: Final = 2


@final
class Table:
    """Pairs of a key and an entry. From the low bits up, an entry holds a bound (2), a depth (6), a move (11) and
    a value. No entry is 0.
    """

    def __init__(self, bits: int) -> None:
        self._words: Final = zeros(2 << bits)
        self._mask: Final[i64] = (1 << bits) - 1

    def probe(self, key: i64) -> i64:
        """The position's entry, or 0."""
        slot = 2 * (key & self._mask)
        return self._words[slot + 1] if self._words[slot] == key else i64(0)

    def store(self, key: i64, entry: i64) -> None:
        slot = 2 * (key & self._mask)
        self._words[slot] = key
        self._words[slot + 1] = entry


def entry_of(move: i64, value: i64, alpha: i64, beta: i64, depth: i64) -> i64:
    """What a search between `alpha` and `beta` found."""
    bound: i64 = (LOWER_BOUND if value > alpha else 0) | (UPPER_BOUND if value < beta else 0)
    return value << 19 | (move - NO_MOVE) << 8 | depth << 2 | bound


def move_of(entry: i64) -> i64:
    return (entry >> 8 & 2047) + NO_MOVE


def depth_of(entry: i64) -> i64:
    return entry >> 2 & 63


def value_of(entry: i64) -> i64:
    return entry >> 19


def settles(entry: i64, alpha: i64, beta: i64) -> bool:
    """Whether the entry shows the value to lie outside the window."""
    value = value_of(entry)
    return (entry & LOWER_BOUND != 0 and value >= beta) or (entry & UPPER_BOUND != 0 and value <= alpha)
