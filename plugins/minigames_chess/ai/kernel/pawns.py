"""The terms that depend on pawns and kings alone, which change seldom enough to be worth remembering."""

from mypy_extensions import i64, u64

from . import terms
from .bitboards import ALL, BIT, ahead, beside, count, distance, forward, lowest, pawn_attacks, rank_of
from .board import KING, PAWN, Board
from .tally import Tally


def structure_key(board: Board) -> i64:
    """Stands for where the pawns are."""
    mixed = board.pieces[PAWN] * 0x9E37_79B9_7F4A_7C15 & ALL
    mixed = (mixed ^ mixed >> 29 ^ board.pieces[PAWN + 1]) * 0xBF58_476D_1CE4_E5B9 & ALL
    return i64((mixed ^ mixed >> 32) >> 1)


def add_placement(tally: Tally, kind: i64, square: i64, side: i64, king: i64, their_king: i64) -> None:
    """Where a piece stands: on the board, and in relation to each king."""
    table = (kind - PAWN) * 32
    mirror = 56 * side + 7 * i64(king & 7 < 4)
    tally.add(terms.PLACEMENT + table + (square ^ mirror), 1)
    if kind != KING:
        tally.add(terms.NEAR_OWN_KING + table + _offset(square, king), 1)
        tally.add(terms.NEAR_OTHER_KING + table + _offset(square, their_king), 1)


def _offset(square: i64, king: i64) -> i64:
    return 8 * abs((square >> 3) - (king >> 3)) + abs((square & 7) - (king & 7))


def passed_pawns(board: Board, side: i64) -> u64:
    pawns, their_front = board.pieces[PAWN + side], ahead(board.pieces[PAWN + (side ^ 1)], side ^ 1)
    return pawns & ~(their_front | beside(their_front) | ahead(pawns, side ^ 1))


def add_structure(tally: Tally, board: Board, side: i64) -> None:
    enemy = side ^ 1
    pawns, theirs = board.pieces[PAWN + side], board.pieces[PAWN + enemy]
    behind, front, passed = ahead(pawns, enemy), ahead(pawns, side), passed_pawns(board, side)
    isolated = pawns & ~beside(pawns | behind | front)
    held_back = forward(pawn_attacks(theirs, enemy) | theirs, enemy)
    backward = pawns & held_back & ~(beside(pawns | front) | isolated)
    unopposed = pawns & ~ahead(theirs, enemy)
    tally.add(terms.MATERIAL, count(pawns))
    tally.add(terms.DOUBLED, count(pawns & behind))
    tally.add(terms.ISOLATED, count(isolated))
    tally.add(terms.BACKWARD, count(backward))
    tally.add(terms.EXPOSED, count((isolated | backward) & unopposed))
    supported, abreast = pawn_attacks(pawns, side), beside(pawns)
    king, their_king = board.king(side), board.king(enemy)
    add_placement(tally, KING, king, side, king, their_king)
    while pawns:
        square = lowest(pawns)
        pawns &= pawns - 1
        rank, stop = rank_of(square, side), square + 8 - 16 * side
        add_placement(tally, PAWN, square, side, king, their_king)
        if BIT[square] & supported:
            tally.add(terms.SUPPORTED + rank, 1)
        if BIT[square] & abreast:
            tally.add(terms.ABREAST + rank, 1)
        if BIT[square] & passed:
            tally.add(terms.PASSED + rank, 1)
            tally.add(terms.ESCORT + rank, distance(king, stop))
            tally.add(terms.PURSUIT + rank, distance(their_king, stop))
        elif BIT[square] & unopposed:
            tally.add(terms.UNOPPOSED + rank, 1)
    _add_shelter(tally, board, side)


def _add_shelter(tally: Tally, board: Board, side: i64) -> None:
    king = board.king(side)
    middle = min(max(king & 7, 1), 6)
    for file in range(middle - 1, middle + 2):
        level = BIT[(king & 56) + file]
        cover = _steps_to(board.pieces[PAWN + side], level, side)
        storm = _steps_to(board.pieces[PAWN + (side ^ 1)], level, side)
        tally.add(terms.SHELTER + cover + 5 * i64(file == king & 7), 1)
        tally.add(terms.STORM + storm + 5 * i64(cover > 0 and storm == cover + 1), 1)


def _steps_to(pawns: u64, start: u64, side: i64) -> i64:
    """How far ahead of `start` the first pawn is, from 1 to 4; 0 if there is none so near."""
    if pawns & start:
        return 1
    for steps in range(i64(4)):
        start = forward(start, side)
        if pawns & start:
            return steps + 1
    return 0
