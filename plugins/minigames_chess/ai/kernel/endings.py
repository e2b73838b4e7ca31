"""Endgame knowledge that the network lacks: how to corner a bare king, and which leads cannot win."""

from typing import Final

from mypy_extensions import i64, u64

from .bitboards import (
    BLACK,
    DARK_SQUARES,
    FILES,
    KING_ATTACKS,
    LIGHT_SQUARES,
    WHITE,
    beside,
    bit,
    count,
    distance,
    forward,
    lowest,
    pawn_attacks,
)
from .board import BISHOP, KIND, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, attacks
from .exchanges import WORTH

FULL_SCALE: Final = 16
SURE_WIN: Final = 2000


def is_dead(board: Board) -> bool:
    """Whether neither side has the material to mate, even with the other's help."""
    if board.both(PAWN) | board.both(ROOK) | board.both(QUEEN):
        return False
    bishops, knights = board.both(BISHOP), board.both(KNIGHT)
    if knights:
        return count(knights | bishops) == 1
    return not bishops & LIGHT_SQUARES or not bishops & DARK_SQUARES


def can_force_mate(board: Board, side: i64) -> bool:
    """Against a bare king, with no need to promote."""
    bishops = board.pieces[BISHOP + side]
    if board.pieces[ROOK + side] | board.pieces[QUEEN + side]:
        return True
    if board.pieces[KNIGHT + side]:
        return bishops != 0
    return bishops & LIGHT_SQUARES != 0 and bishops & DARK_SQUARES != 0


def mating_score(board: Board, side: i64) -> i64:
    """A score that grows as the bare king's free area shrinks and the other king approaches, to guide the search."""
    king, prey = board.king(side), board.king(side ^ 1)
    covered = _covered(board, side)
    if board.side != side and not KING_ATTACKS[prey] & ~covered and not bit(prey) & covered:
        return 0  # stalemate
    file, rank = prey & 7, prey >> 3
    from_centre = max(3 - file, file - 4) + max(3 - rank, rank - 4)
    apart = abs((king & 7) - file) + abs((king >> 3) - rank)
    score = SURE_WIN + _material(board, side) + WORTH[PAWN] * count(board.pieces[PAWN + side])
    score += 12 * from_centre - 10 * apart - 3 * count(_reachable_squares(bit(prey), covered))
    if not board.pieces[ROOK + side] | board.pieces[QUEEN + side] and board.pieces[KNIGHT + side]:
        # Bishop and knight mate only in a corner of the bishop's colour.
        score += 40 * abs(file - rank if board.pieces[BISHOP + side] & LIGHT_SQUARES else 7 - file - rank)
    return score


def winning_chances(board: Board, leader: i64) -> i64:
    """The share of its lead that a side can expect to convert into a win, out of FULL_SCALE."""
    if count(board.non_pawn_pieces(leader)) > 2:
        return FULL_SCALE
    pawns, ours, theirs = board.pieces[PAWN + leader], _material(board, leader), _material(board, leader ^ 1)
    if not pawns:
        if ours < WORTH[ROOK] or board.non_pawn_pieces(leader) == board.pieces[KNIGHT + leader]:
            return 0 if ours < WORTH[ROOK] else 1
        return 3 if ours - theirs <= WORTH[BISHOP] else FULL_SCALE
    bishops = board.pieces[BISHOP + leader]
    if board.non_pawn_pieces(leader) == bishops and (not pawns & ~FILES[0] or not pawns & ~FILES[7]):
        # A king in the corner stops rook's pawns, unless a bishop controls the corner.
        corner = (lowest(pawns) & 7) + 56 * (leader ^ 1)
        colour = LIGHT_SQUARES if bit(corner) & LIGHT_SQUARES else DARK_SQUARES
        if not bishops & colour and distance(board.king(leader ^ 1), corner) <= 1:
            return 0
    if ours == WORTH[BISHOP] and theirs == ours:
        bishops = board.both(BISHOP)
        if bishops & LIGHT_SQUARES and bishops & DARK_SQUARES:
            return FULL_SCALE // 2
    if ours - theirs < WORTH[BISHOP] and ours > 0:
        return min(FULL_SCALE - 6 + 2 * count(pawns), FULL_SCALE)  # the last pawns are easily traded off
    return FULL_SCALE


def _material(board: Board, side: i64) -> i64:
    total: i64 = 0
    pieces = board.non_pawn_pieces(side)
    while pieces:
        total += WORTH[board.squares[lowest(pieces)]]
        pieces &= pieces - 1
    return total


def _covered(board: Board, side: i64) -> u64:
    """The squares that the other king may not step on."""
    covered = pawn_attacks(board.pieces[PAWN + side], side)
    pieces = board.non_pawn_pieces(side) | board.pieces[KING + side]
    while pieces:
        square = lowest(pieces)
        covered |= attacks(board.squares[square] & KIND, square, board.pieces[side])
        pieces &= pieces - 1
    return covered


def _reachable_squares(king: u64, covered: u64) -> u64:
    """Every square that a king could walk to."""
    while True:
        row = king | beside(king)
        wider = king | (row | forward(row, WHITE) | forward(row, BLACK)) & ~covered
        if wider == king:
            return king
        king = wider
