"""Playing through the games of a file, which an import does for millions of moves."""

from mypy_extensions import i64, u64

from .bitboards import bit, lowest
from .board import KIND, NO_MOVE, PAWN, Board, attacks
from .moves import is_pseudo_legal, legal_moves


def copy_of(old: Board) -> Board:
    """Without its history. This must be compiled: a vec that interpreted code assigns to a board is never freed."""
    new = Board("8/8/8/8/8/8/8/8 w - - 0 1")
    new.squares, new.pieces, new.side, new.key = old.squares[:], old.pieces[:], old.side, old.key
    new.castling, new.castlings, new.en_passant = old.castling, old.castlings, old.en_passant
    new.clock, new.in_check = old.clock, old.in_check
    return new


def sole_move(board: Board, kind: i64, origins: u64, target: i64, promotion: i64, captures: bool) -> i64:
    """The one move that fits, or NO_MOVE if that is in any doubt. With no `kind`, `origins` is one square."""
    kind = kind if kind else board.squares[lowest(origins)] & KIND
    if not kind or board.pieces[board.side] & bit(target):
        return NO_MOVE
    origins &= board.pieces[kind + board.side]
    if kind != PAWN:
        origins &= attacks(kind, target, board.occupied())
    arrival = target << 6 | promotion << 12
    found: i64 = NO_MOVE
    if origins and origins != bit(lowest(origins)):
        for move in legal_moves(board):
            if move & ~63 == arrival and origins & bit(move & 63):
                if found != NO_MOVE:
                    return NO_MOVE
                found = move
    elif origins:
        found = lowest(origins) | arrival
    return i64(NO_MOVE) if found == NO_MOVE or (captures and not board.victim(found)) else found


def keys_along(board: Board, moves: list[int]) -> list[int]:
    """The board's key, and then its key after each move, up to the first that is not legal."""
    keys: list[int] = [board.key]
    for move in moves:
        if move == NO_MOVE or not (is_pseudo_legal(board, move) and board.make(move)):
            break
        board.made = 0  # no move is taken back here, and the board has room to remember only a few
        keys.append(board.key)
    return keys
