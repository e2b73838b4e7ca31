"""The transposition table: what earlier searches learned of a position."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

MATE: Final = 32_000
"""The score of checkmate. A mate in n plies scores n less."""
MATING: Final = MATE - 1000
"""Scores beyond this are mates."""
NO_SCORE: Final = -MATE
SLOT_BYTES: Final = 16

# The bound of a stored score. A score that is both bounds is exact.
LOWER_BOUND: Final = 1
UPPER_BOUND: Final = 2

# From the low bits up, an entry holds a move (16), a score (16), a bound (2), a depth (7) and the key's top.
_CHECK_SHIFT: Final = 41


@final
class Table:
    def __init__(self, bits: i64) -> None:
        self._mask: i64 = (1 << bits) - 1
        # Each slot holds an entry and, in the same cache line, a static evaluation with the top bits of its own key.
        self._slots = vec[i64](memoryview(bytes(SLOT_BYTES << bits)).cast("q"))

    def probe(self, key: i64) -> i64:
        """The position's entry, or 0."""
        entry = self._slots[2 * (key & self._mask)]
        return entry if (entry ^ key) >> _CHECK_SHIFT == 0 else i64(0)

    def evaluation(self, key: i64) -> i64:
        """The position's static evaluation, or NO_SCORE."""
        stored = self._slots[2 * (key & self._mask) + 1]
        return (stored & 0xFFFF) - MATE if (stored ^ key) >> 16 == 0 else i64(NO_SCORE)

    def store_evaluation(self, key: i64, score: i64) -> None:
        self._slots[2 * (key & self._mask) + 1] = key >> 16 << 16 | score + MATE

    def store(self, key: i64, move: i64, score: i64, bound: i64, depth: i64, ply: i64) -> None:
        old = self.probe(key)
        if depth_of(old) > depth + 3 and bound != LOWER_BOUND | UPPER_BOUND:
            return
        # A mate is stored as its distance from here, since the position may come up at another ply.
        if abs(score) > MATING:
            score += ply if score > 0 else -ply
        fields = (move if move else move_of(old)) | (score + MATE) << 16 | bound << 32 | depth << 34
        self._slots[2 * (key & self._mask)] = key >> _CHECK_SHIFT << _CHECK_SHIFT | fields


def move_of(entry: i64) -> i64:
    return entry & 0xFFFF


def score_of(entry: i64, ply: i64) -> i64:
    score = (entry >> 16 & 0xFFFF) - MATE
    if abs(score) > MATING:
        score -= ply if score > 0 else -ply
    return score


def depth_of(entry: i64) -> i64:
    return entry >> 34 & 127


def settles(entry: i64, ply: i64, alpha: i64, beta: i64) -> bool:
    """Whether the entry shows the score to lie outside the window."""
    score, bound = score_of(entry, ply), entry >> 32
    return (bound & LOWER_BOUND != 0 and score >= beta) or (bound & UPPER_BOUND != 0 and score <= alpha)
