"""Static exchange evaluation: what a move wins or loses once the captures on its square are over."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from .bitboards import bit, lowest
from .board import KING, PAWN, ROOK, Board

WORTH: Final = vec[i64]([0, 0, 100, 100, 320, 320, 320, 320, 500, 500, 950, 950, 10_000, 10_000])
"""The conventional value of each piece, which is accurate enough for exchanges."""


def gains(board: Board, move: i64, least: i64) -> bool:
    """Whether a move nets at least `least` when both sides go on taking on its square, cheapest first."""
    target, side = move >> 6 & 63, board.side
    # `margin` is what the side that took last has to spare, and `exposed` what it stands to lose.
    margin = WORTH[board.victim(move)] - least
    exposed = WORTH[board.squares[move & 63]]
    occupied = board.occupied() ^ bit(move & 63)
    if margin < 0:
        return False
    if board.squares[target] == ROOK + side:
        return True  # castling in Chess960, which does not leave the king on that square
    while margin < exposed:
        takers = board.attackers(target, side ^ 1, occupied)
        if not takers:
            break
        side ^= 1
        kind: i64 = PAWN
        while kind < KING and not takers & board.pieces[kind + side]:
            kind += 2
        occupied ^= bit(lowest(takers & board.pieces[kind + side]))
        margin, exposed = exposed - margin - 1, WORTH[kind]
    return side == board.side
