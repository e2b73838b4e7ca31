"""What each kind of rival likes in a move. A style's id is the name of its function."""

import chess

from ..rules.position import Position
from ..rules.rules import Chess

CHECK_APPEAL = 3


def attacking(rules: Chess, state: Position, name: str) -> float:
    board, move = state.board(), chess.Move.from_uci(name)
    return CHECK_APPEAL * board.gives_check(move) + _approach(board, move, not board.turn)


def solid(rules: Chess, state: Position, name: str) -> float:
    board, move = state.board(), chess.Move.from_uci(name)
    return CHECK_APPEAL * board.is_castling(move) + _approach(board, move, board.turn)


def trading(rules: Chess, state: Position, name: str) -> float:
    return state.board().is_capture(chess.Move.from_uci(name))


def pawns(rules: Chess, state: Position, name: str) -> float:
    return (state.piece(name[:2]) or "").lower() == "p"


def _approach(board: chess.Board, move: chess.Move, colour: chess.Color) -> int:
    """How many squares nearer to one side's king the move goes."""
    king = board.king(colour)
    assert king is not None
    return chess.square_distance(move.from_square, king) - chess.square_distance(move.to_square, king)
