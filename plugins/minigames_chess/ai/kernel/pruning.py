"""The margins by which the search prunes, in centipawns, and the plies by which it reduces late moves."""

from math import log
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

PRUNING_DEPTH: Final = 8
"""No move is pruned further from the horizon than this."""
HISTORY_PRUNING_DEPTH: Final = 4
QUIESCENCE_MARGIN: Final = 90
"""The most that a capture is expected to gain besides its victim."""

# Reductions are added up in fractions of a ply.
PLY: Final = 1024
CUT_NODE_REDUCTION: Final = 900
NOT_IMPROVING_REDUCTION: Final = 500
_HISTORY_A_PLY: Final = 8192

_LOGS: Final = vec[i64]([round(100 * log(max(number, 1))) for number in range(512)])


def late_move_reduction(depth: i64, tried: i64, history: i64) -> i64:
    """Good ordering makes a late move unlikely to be the best, and more so if its history is poor."""
    return 1100 + _LOGS[depth] * _LOGS[tried + 1] * 54 // PLY - history * PLY // _HISTORY_A_PLY


def late_move_count(depth: i64, improving: bool) -> i64:
    """After so many moves, the quiet ones that are left are pruned."""
    return (5 + depth * depth) >> i64(not improving)


def futility_margin(depth: i64) -> i64:
    """The most that a quiet move is expected to gain."""
    return 50 + 55 * depth


def reverse_futility_margin(depth: i64, improving: bool) -> i64:
    """A lead that the opponent is not expected to make up."""
    return max(65 * (depth - i64(improving)), 15)


def razoring_margin(depth: i64) -> i64:
    """A shortfall that only captures are expected to make up."""
    return 250 + 90 * depth * depth


def history_floor(depth: i64) -> i64:
    return -2000 * depth


def affordable_loss(depth: i64, quiet: bool) -> i64:
    """The most material that a move may give away and still be searched."""
    return 20 * depth * depth if quiet else 90 * depth


def null_move_reduction(depth: i64, lead: i64) -> i64:
    """In whole plies."""
    return 4 + depth // 3 + min(lead >> 7, 3)
