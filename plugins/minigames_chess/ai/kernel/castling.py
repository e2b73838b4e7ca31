"""What each of the four castlings needs, worked out once from where the kings and rooks begin."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .bitboards import bit

# Castling rights are one bit each, in the order of these letters. A right's number is 2 * side + wing.
CASTLING_LETTERS: Final = "KQkq"
KINGSIDE: Final = 0
QUEENSIDE: Final = 1


def king_target(right: i64) -> i64:
    return 56 * (right >> 1) + (6 if right & 1 == KINGSIDE else 2)


def rook_target(right: i64) -> i64:
    return 56 * (right >> 1) + (5 if right & 1 == KINGSIDE else 3)


def _span(one: i64, other: i64) -> u64:
    """Two squares of a rank, and those between them."""
    squares: u64 = 0
    for square in range(min(one, other), max(one, other) + 1):
        squares |= bit(square)
    return squares


@final
class Castlings:
    """The tables are indexed by a right's number, but `rights_lost` by a square that a move touches."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * 4)
        self.rooks = vec[i64]([0] * 4)
        self.must_be_empty = vec[u64]([0] * 4)
        self.crossed_by_king = vec[u64]([0] * 4)
        self.rights_lost = vec[i64]([0] * 64)

    def allow(self, right: i64, king: i64, rook: i64, chess960: bool) -> None:
        """In Chess960 the king may go one square or none, so the move is written as the king taking its rook."""
        target = king_target(right)
        self.moves[right] = king | (rook if chess960 else target) << 6
        self.rooks[right] = rook
        paths = _span(king, target) | _span(rook, rook_target(right))
        self.must_be_empty[right] = paths & ~(bit(king) | bit(rook))
        self.crossed_by_king[right] = _span(king, target) & ~(bit(king) | bit(target))
        self.rights_lost[king] = self.rights_lost[king] | 1 << right
        self.rights_lost[rook] = 1 << right
