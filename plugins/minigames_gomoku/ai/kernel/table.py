"""The transposition table."""

from typing import Final, final

from mypy_extensions import i64

from .arrays import zeros
from .board import PROVED
from .geometry import CELLS

LOWER_BOUND: Final = 1
UPPER_BOUND: Final = 2
DEPTH: Final = 1023
AGE: Final = 63


@final
class Table:
    """Pairs of a key and an entry, which packs a score, an age, a depth, a bound and a move. No entry is 0."""

    def __init__(self, bits: i64) -> None:
        self._slots: Final = zeros(2 << bits)
        self._mask: i64 = (2 << bits) - 4
        self._age: i64 = 0

    def next_generation(self) -> None:
        """Call before each search. The entries of earlier searches then give way to any new one."""
        self._age = self._age + 1 & AGE

    def probe(self, key: i64) -> i64:
        """The entry for a position, or 0."""
        slot = key & self._mask
        if self._slots[slot] == key:
            return self._slots[slot + 1]
        if self._slots[slot + 2] == key:
            return self._slots[slot + 3]
        return 0

    def store(self, key: i64, depth: i64, move: i64, score: i64, alpha: i64, beta: i64) -> None:
        """Keep what a search between `alpha` and `beta` found."""
        slot = key & self._mask
        first = self._slots[slot + 1]
        # A bucket's first place keeps the deeper result, and its second the latest.
        if self._slots[slot] != key and depth < depth_of(first) and first >> 22 & AGE == self._age:
            slot += 2
        self._slots[slot] = key
        self._slots[slot + 1] = entry_of(depth, move, score, alpha, beta) | self._age << 22


def entry_of(depth: i64, move: i64, score: i64, alpha: i64, beta: i64) -> i64:
    bound: i64 = (LOWER_BOUND if score > alpha else 0) | (UPPER_BOUND if score < beta else 0)
    return score << 28 | min(depth, DEPTH) << 12 | bound << 10 | move


def move_of(entry: i64) -> i64:
    return entry & (CELLS - 1)


def depth_of(entry: i64) -> i64:
    return entry >> 12 & DEPTH


def score_of(entry: i64) -> i64:
    return entry >> 28


def is_exact(entry: i64) -> bool:
    return entry >> 10 & (LOWER_BOUND | UPPER_BOUND) == LOWER_BOUND | UPPER_BOUND


def settles(entry: i64, depth: i64, alpha: i64, beta: i64) -> bool:
    """Whether an entry makes a search needless. A proof does so whatever its depth."""
    score, deep = score_of(entry), depth_of(entry) >= depth
    if score >= beta and entry >> 10 & LOWER_BOUND:
        return deep or score >= PROVED
    if score <= alpha and entry >> 10 & UPPER_BOUND:
        return deep or score <= -PROVED
    return False
