"""Castling's squares. Wherever the king and rook begin, they end where they do in standard chess."""

import chess


def castled_squares(king: chess.Square, *, kingside: bool) -> tuple[chess.Square, chess.Square]:
    """Where the king and the rook stand after castling."""
    corner = king - chess.square_file(king)
    if kingside:
        return corner + chess.FILE_G, corner + chess.FILE_F
    return corner + chess.FILE_C, corner + chess.FILE_D


def castling_rook(rights: chess.Bitboard, king: chess.Square, *, kingside: bool) -> chess.Square | None:
    """The rook on one side of the king that still has the right to castle with it."""
    rooks = rights & chess.BB_RANKS[chess.square_rank(king)] & chess.BB_BACKRANKS
    return next((rook for rook in chess.scan_forward(rooks) if (rook > king) == kingside), None)


def own_rights(board: chess.Board) -> chess.Bitboard:
    """The rooks with which the side to move may still castle."""
    return board.clean_castling_rights() & board.occupied_co[board.turn]


def own_king(board: chess.Board) -> chess.Square:
    return chess.lsb(board.pieces_mask(chess.KING, board.turn))


def is_castling_target(king: chess.Square, target: chess.Square) -> bool:
    """Whether only castling can bring the king to `target`. A step to the next square is an ordinary move."""
    targets = [castled_squares(king, kingside=kingside)[0] for kingside in (True, False)]
    return target in targets and abs(target - king) > 1
