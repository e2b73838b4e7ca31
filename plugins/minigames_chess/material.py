"""What a line wins or loses in material, once its exchanges are over."""

from collections.abc import Sequence

import chess

from .position import POINTS, balance


def lasting_gain(board: chess.Board, line: Sequence[chess.Move]) -> int:
    """The points that the side to move has won by the end of the line, negative if it has lost them.

    A line may stop in mid-exchange, so this counts only what also stood at its last quiet position.
    """
    end = board.copy(stack=False)
    for move in line:
        end.push(move)
    start = balance(board, board.turn)
    at_end = balance(end, board.turn) - start
    while end.move_stack and not is_quiet(end):
        end.pop()
    when_quiet = balance(end, board.turn) - start
    return min(at_end, when_quiet, key=abs) if at_end * when_quiet > 0 else 0


def is_quiet(board: chess.Board) -> bool:
    """Whether the side to move is not in check, and can win nothing by a capture or a promotion."""
    if board.is_check():
        return board.is_checkmate()
    promotions = board.generate_legal_moves(board.pawns, chess.BB_BACKRANKS)
    return all(_exchange(board, move) <= 0 for move in [*board.generate_legal_captures(), *promotions])


def _exchange(board: chess.Board, move: chess.Move) -> int:
    """What a move wins if both sides go on taking on its square, cheapest piece first, while that pays."""
    won = POINTS[board.piece_type_at(move.to_square) or chess.PAWN] if board.is_capture(move) else 0
    if move.promotion:
        won += POINTS[move.promotion] - POINTS[chess.PAWN]
    board.push(move)
    recaptures = board.generate_legal_captures(to_mask=chess.BB_SQUARES[move.to_square])
    if reply := min(recaptures, key=lambda reply: board.piece_type_at(reply.from_square) or 0, default=None):
        won -= max(_exchange(board, reply), 0)
    board.pop()
    return won
