"""What a search learns that the next one can use."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bitboards import ALL
from .board import PAWN, Board
from .table import Table

ARRIVALS: Final = 14 * 64  # a piece and its target
SEQUEL_SLOTS: Final = 1 << 16

_CORRECTION_BITS: Final = 12
_GRAIN: Final = 256  # corrections are kept in fractions of a point
_MOST_ERROR: Final = 150


@final
class Memory:
    def __init__(self, table_bits: i64) -> None:
        self.table = Table(table_bits)
        self.history = vec[i64]([0] * ARRIVALS)
        # How a move has fared after each of the two before it. Pairs share slots, to keep this small.
        self.sequels = vec[i64]([0] * SEQUEL_SLOTS)
        self._corrections = vec[i64]([0] * (2 << _CORRECTION_BITS))

    def correction(self, board: Board) -> i64:
        """How far searches have found the evaluation to be out, in positions with these pawns."""
        return self._corrections[_slot(board)] // _GRAIN

    def correct(self, board: Board, error: i64, depth: i64) -> None:
        """A search came out `error` above the corrected evaluation. The deeper it was, the more that counts."""
        slot = _slot(board)
        moved = self._corrections[slot] + error * min(depth + 1, 16)
        self._corrections[slot] = max(-_MOST_ERROR * _GRAIN, min(moved, _MOST_ERROR * _GRAIN))


def _slot(board: Board) -> i64:
    mixed = board.pieces[PAWN] * 0x9E37_79B9_7F4A_7C15 & ALL
    mixed = (mixed ^ mixed >> 29 ^ board.pieces[PAWN + 1]) * 0xBF58_476D_1CE4_E5B9 & ALL
    return 2 * i64(mixed >> 64 - _CORRECTION_BITS) + board.side
