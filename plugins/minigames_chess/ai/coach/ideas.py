"""The first step of a hint: what to look for, with no move or square named."""

from collections.abc import Callable

import chess
from attrs import frozen

from minigames import Budget, Finding

from ...rules.position import Position, after, balance, draw_by_rule, passed, playable
from ..analysis import rank_moves
from ..kernel.memory import Memory
from .material import lasting_trade

THREAT_BUDGET = Budget(depth=4, nodes=1500)
THREAT_TABLE_BITS = 11
REAL_THREAT = 100
"""How much better than the best move a threat must leave the opponent, in hundredths of a pawn."""
NEAR_PLIES = 6
"""Material that changes hands later in a line is too uncertain to promise."""
OPENING_MOVES = 12


@frozen(kw_only=True)
class Threat:
    """What the opponent would do with another move."""

    mates: bool
    score: float
    """For the opponent."""


def find_threat(position: Position, cancelled: Callable[[], bool]) -> Threat | None:
    """A threat of mate or to win material, from a short search of fixed work."""
    if (waited := passed(position)) is None:
        return None
    *_, (finding,) = rank_moves(waited, THREAT_BUDGET, Memory(THREAT_TABLE_BITS), cancelled, lines=1)
    mates = (finding.mate or 0) > 0
    if mates or _near_gain(waited, finding) > 0:
        return Threat(mates=mates, score=finding.score)
    return None


def idea(position: Position, best: Finding, threat: Threat | None) -> str:
    board, move = position.board(), chess.Move.from_uci(best.line[0])
    if best.mate and best.mate > 0:
        return "You can mate at once." if best.mate == 1 else "You have a forced mate."
    if board.legal_moves.count() == 1:
        return "You have only one legal move."
    if best.mate:
        return "Your opponent has a forced mate. Look for the longest defence."
    if best.score == 0 and _ends_in_a_draw(position, best):
        return "Best play leads to a draw. Look for the way to it."
    if board.is_check():
        return "You are in check. Compare every way out of it."
    if threat and threat.mates:
        return "Your opponent threatens to force mate."
    if _near_gain(position, best) > 0:
        return f"You can win {'back ' if balance(board, board.turn) < 0 else ''}material."
    if threat and threat.score + best.score >= REAL_THREAT:
        return "Your opponent threatens to win material."
    return _plan(board, move)


def _near_gain(position: Position, finding: Finding) -> int:
    """The points that a line wins soon and keeps."""
    trade = lasting_trade(position.board(), [chess.Move.from_uci(name) for name in finding.line])
    return trade.points if trade and trade.plies <= NEAR_PLIES else 0


def _ends_in_a_draw(position: Position, finding: Finding) -> bool:
    for move in playable(position, finding.line[:NEAR_PLIES]):
        position = after(position, move)
    return bool(draw_by_rule(position)) or position.board().is_stalemate()


def _plan(board: chess.Board, move: chess.Move) -> str:
    """The kind of move to look for, when nothing is about to be won or lost."""
    mover = board.piece_type_at(move.from_square)
    if board.is_castling(move):
        return "Think about your king's safety."
    if board.is_capture(move) or board.gives_check(move):
        return "Look at your checks and captures."
    if mover == chess.PAWN:
        return "Look for a useful pawn move."
    if mover == chess.KING:
        return "Your king could stand better."
    at_home = chess.square_rank(move.from_square) == (0 if board.turn == chess.WHITE else 7)
    if mover in (chess.KNIGHT, chess.BISHOP) and at_home and board.fullmove_number <= OPENING_MOVES:
        return "Bring another piece into play."
    return "One of your pieces has a better square."
