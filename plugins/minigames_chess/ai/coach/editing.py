"""Setting up a position a piece at a time, with the castling rights and en passant that go with it."""

import chess

from ...rules.position import Position


def with_piece(position: Position, square: chess.Square, piece: chess.Piece | None) -> Position:
    """A king or rook that is put on its starting square may castle, if its partner is at home too."""
    board = position.board()
    if piece is None and board.piece_at(square) is None:
        return position
    board.set_piece_at(square, piece)
    for king, rook, color in _castling_pairs(position):
        if square in (king, rook):
            at_home = board.piece_at(king) == chess.Piece(chess.KING, color)
            if at_home and board.piece_at(rook) == chess.Piece(chess.ROOK, color):
                board.castling_rights |= chess.BB_SQUARES[rook]
            else:
                board.castling_rights &= ~chess.BB_SQUARES[rook]
    # These are the squares that the pawn left, passed and reached.
    if board.ep_square is not None and square - board.ep_square in (-8, 0, 8):
        board.ep_square = None
    board.halfmove_clock = 0
    if not board.occupied:
        board.fullmove_number = 1
    return Position(fen=board.fen(), chess960=position.chess960, start_fen=position.start_fen)


def fen_with_turn(position: Position, color: chess.Color) -> str:
    board = position.board()
    if board.turn != color or board.status():  # a check may show that the pawn's move was not the last
        board.ep_square = None
    board.turn = color
    return board.fen()


def _castling_pairs(position: Position) -> list[tuple[chess.Square, chess.Square, chess.Color]]:
    """Where each king and rook that castle together begin. In Chess960, only the game's start can tell."""
    fen = (position.start_fen or position.fen) if position.chess960 else chess.STARTING_FEN
    start = chess.Board(fen, chess960=position.chess960)
    return [
        (king, rook, color)
        for color in chess.COLORS
        for king in start.pieces(chess.KING, color)
        for rook in chess.scan_forward(start.clean_castling_rights() & start.occupied_co[color])
    ]
