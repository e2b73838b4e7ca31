"""What tempts the scripted beginner: the biggest capture or promotion."""

import chess

from minigames_chess.rules.position import POINTS


def greed(rules, state, move):
    board, move = state.board(), chess.Move.from_uci(move)
    taken = POINTS[board.piece_type_at(move.to_square) or chess.PAWN] if board.is_capture(move) else 0
    return taken + POINTS.get(move.promotion, 0)
