"""The history heuristics: how well moves have done in the search so far, and how far the evaluation has been wrong."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64, u64

from .bitboards import ALL, BLACK, WHITE
from .board import PAWN, Board

ARRIVALS: Final = 14 * 64
"""An arrival is a piece * 64 + the square that it moves to. A null move's is 0."""
HISTORY_LIMIT: Final = 16_384

_CORRECTION_BITS: Final = 13
_CORRECTION_GRAIN: Final = 256  # corrections are kept in fractions of a centipawn
_MOST_CORRECTION: Final = 64 * _CORRECTION_GRAIN
_MOST_ERROR: Final = 250


def _zeros(count: int) -> vec[i16]:
    return vec[i16](memoryview(bytes(2 * count)).cast("h"))


@final
class MoveHistory:
    def __init__(self) -> None:
        # By the side, whether the origin and the target are attacked, and the move.
        self.quiet = _zeros(8 << 12)
        # By the arrival of one of the two moves before, and the move's own.
        self.continuation = _zeros(ARRIVALS * ARRIVALS)
        # By the kind of piece that is taken, and the arrival.
        self.capture = _zeros(7 * ARRIVALS)


def add_bonus(history: vec[i16], slot: i64, bonus: i64) -> None:
    # Each update also shrinks the old value, which keeps it within HISTORY_LIMIT and makes old results fade.
    old = i64(history[slot])
    history[slot] = i16(old + bonus - old * abs(bonus) // HISTORY_LIMIT)


@final
class CorrectionHistory:
    """Positions that share their pawns, one side's pieces or the last move tend to be misjudged alike."""

    def __init__(self) -> None:
        self._errors = _zeros(8 << _CORRECTION_BITS)

    def correction(self, board: Board, arrival: i64) -> i64:
        errors = self._errors
        total = i64(errors[_pawns_slot(board)]) + i64(errors[_slot(board, 3, arrival)])
        total += i64(errors[_pieces_slot(board, WHITE)]) + i64(errors[_pieces_slot(board, BLACK)])
        return total // _CORRECTION_GRAIN

    def learn(self, board: Board, arrival: i64, error: i64, depth: i64) -> None:
        """Record that a search scored `error` above the corrected evaluation. A deeper search counts for more."""
        step = max(-_MOST_ERROR, min(error, _MOST_ERROR)) * min(depth + 1, 16)
        self._move(_pawns_slot(board), step)
        self._move(_pieces_slot(board, WHITE), step)
        self._move(_pieces_slot(board, BLACK), step)
        self._move(_slot(board, 3, arrival), step)

    def _move(self, slot: i64, step: i64) -> None:
        moved = i64(self._errors[slot]) + step - i64(self._errors[slot]) * abs(step) // _MOST_CORRECTION
        self._errors[slot] = i16(moved)


def _slot(board: Board, table: i64, index: i64) -> i64:
    return (table << _CORRECTION_BITS | index) << 1 | board.side


def _pawns_slot(board: Board) -> i64:
    return _slot(board, 2, _hash(board.pieces[PAWN + WHITE], board.pieces[PAWN + BLACK]))


def _pieces_slot(board: Board, side: i64) -> i64:
    return _slot(board, side, _hash(board.pieces[side] ^ board.pieces[PAWN + side], 0))


def _hash(one: u64, other: u64) -> i64:
    mixed = one * 0x9E37_79B9_7F4A_7C15 & ALL
    mixed = (mixed ^ mixed >> 29 ^ other) * 0xBF58_476D_1CE4_E5B9 & ALL
    return i64(mixed >> 64 - _CORRECTION_BITS)
