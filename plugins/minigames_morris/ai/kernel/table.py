"""The transposition table."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .board import ALL, TAKEN, count

WIN: Final = 30_000
"""A win that is n plies away scores WIN - n."""
PROVEN: Final = 29_000

# The bound of a stored score. A score that is both bounds is exact.
LOWER_BOUND: Final = 1
UPPER_BOUND: Final = 2
EXACT: Final = 3


@final
class Table:
    """Pairs of a key and an entry. From the low bits up, an entry holds a bound (2), a depth (6), the points of a
    move (24), the number of the man that it takes (5) and a score. No entry is 0.
    """

    def __init__(self, bits: i64) -> None:
        self._words: Final = vec[i64]([0] * (2 << int(bits)))
        self._shift: Final = u64(64 - bits)

    def probe(self, key: i64) -> i64:
        """The position's entry, or 0."""
        slot = self._slot(key)
        return self._words[slot + 1] if self._words[slot] == key else i64(0)

    def store(self, key: i64, entry: i64) -> None:
        slot = self._slot(key)
        self._words[slot] = key
        self._words[slot + 1] = entry

    def _slot(self, key: i64) -> i64:
        return 2 * i64((u64(key) * 0x9E37_79B9_7F4A_7C15 & 0xFFFF_FFFF_FFFF_FFFF) >> self._shift)


def entry_of(move: i64, score: i64, bound: i64, depth: i64, ply: i64) -> i64:
    taken = count((move >> TAKEN) - 1) + 1 if move > ALL else i64(0)
    return _shifted(score, ply) << 37 | taken << 32 | (move & ALL) << 8 | min(depth, i64(63)) << 2 | bound


def move_of(entry: i64) -> i64:
    return entry >> 8 & ALL | (i64(1) << (entry >> 32 & 31) >> 1) << TAKEN


def depth_of(entry: i64) -> i64:
    return entry >> 2 & 63


def score_of(entry: i64, ply: i64) -> i64:
    return _shifted(entry >> 37, -ply)


def _shifted(score: i64, plies: i64) -> i64:
    """The table counts a win's distance from its own position, and the search from the root."""
    if score > PROVEN:
        return score + plies
    return score - plies if score < -PROVEN else score
