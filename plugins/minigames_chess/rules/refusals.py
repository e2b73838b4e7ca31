"""Why a move is not legal, in a player's words."""

import chess

from .castling import castled_squares, castling_rook, own_king, own_rights
from .position import name_at


def side_name(color: chess.Color) -> str:
    return chess.COLOR_NAMES[color].capitalize()


def why_not(
    board: chess.Board, kind: chess.PieceType | None, origins: chess.Bitboard, target: chess.Square
) -> str:
    """For a piece of `kind` (None for any) on one of `origins`, of which none can go to `target`."""
    own = board.pieces_mask(kind, board.turn) if kind else board.occupied_co[board.turn]
    movers, to = own & origins, chess.square_name(target)
    name = chess.piece_name(kind) if kind else "piece"
    if not movers and origins.bit_count() == 1 and not board.occupied_co[board.turn] & origins:
        return why_stuck(board, chess.lsb(origins))
    if not own:
        return f"{side_name(board.turn)} has no {name}"
    if movers and board.color_at(target) == board.turn:
        return f"{side_name(board.turn)}'s own {name_at(board, target)} is on {to}"
    for move in board.generate_pseudo_legal_moves(movers, chess.BB_SQUARES[target]):
        if board.piece_type_at(move.from_square) == chess.KING:
            return f"the king would be in check on {to}"
        if board.is_check():
            return "the king is in check, and that does not get it out"
        return f"{_piece(board, move.from_square)} is pinned to the king"
    if movers.bit_count() == 1:
        return f"{_piece(board, chess.lsb(movers))} cannot go to {to}"
    return f"no {name} can go to {to}" if movers or kind == chess.PAWN else f"there is no such {name}"


def why_stuck(board: chess.Board, square: chess.Square) -> str:
    """For a square that no legal move starts from."""
    color = board.color_at(square)
    if color is None:
        return f"there is no piece on {chess.square_name(square)}"
    if color != board.turn:
        return f"{_piece(board, square)} is {side_name(color)}'s"
    if board.piece_type_at(square) != chess.KING:
        if board.is_check():
            return f"the king is in check, and {_piece(board, square)} cannot help"
        if board.is_pinned(color, square):
            return f"{_piece(board, square)} is pinned to the king"
    return f"{_piece(board, square)} has nowhere to go"


def why_no_castling(board: chess.Board, *, kingside: bool) -> str:
    king = own_king(board)
    rook = castling_rook(own_rights(board), king, kingside=kingside)
    if rook is None:
        return f"{side_name(board.turn)} has lost the right to castle {'king' if kingside else 'queen'}side"
    king_target, rook_target = castled_squares(king, kingside=kingside)
    crossed = chess.between(king, king_target)
    needed = crossed | chess.between(rook, rook_target) | 1 << king_target | 1 << rook_target
    if blockers := needed & board.occupied & ~(1 << king | 1 << rook):
        return f"{_piece(board, chess.lsb(blockers))} is in the way of castling"
    if board.is_check():
        return "the king cannot castle out of check"
    for square in chess.scan_forward(crossed):
        if board.is_attacked_by(not board.turn, square):
            return f"the king cannot castle through check on {chess.square_name(square)}"
    return "the king cannot castle into check"


def _piece(board: chess.Board, square: chess.Square) -> str:
    return f"the {name_at(board, square)} on {chess.square_name(square)}"
