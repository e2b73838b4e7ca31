"""What is wrong with a move, as far as its refutation and the better line show."""

import re
from collections.abc import Sequence
from itertools import accumulate

import chess
from attrs import frozen

from ...rules.position import Position, after, balance, draw_by_rule, playable, without_counters
from .material import Trade, exchanged, lasting_trade

NEAR_PLIES = 8
"""How many plies of a line are examined. Material that is lost later is seldom caused by the first move."""
KINDS = {
    "allows mate": "Allowing mate",
    "misses (a quicker )?mate": "Missing mate",
    "loses (a pawn|\\w+ pawns) ": "Losing a pawn",
    "loses .* to ": "Leaving a piece to be taken",
    "loses |leads to the loss": "Losing material to a tactic",
    "lets a pawn promote": "Letting a pawn promote",
    "misses a chance": "Missing a win of material",
    "allows a draw|gives stalemate|draws by": "Allowing a draw",
    "misses a draw": "Missing a draw",
}
"""By how the words of `criticise` begin."""


@frozen(kw_only=True)
class _Result:
    """Where a line leads, for the side that begins it."""

    moves: Sequence[chess.Move]
    mate: int
    """The moves to mate, negative if that side is mated, and 0 with no mate."""
    draw: str
    """How the line draws, if it does."""
    trade: Trade | None
    lead: int
    """In material, at the very end."""

    @property
    def points(self) -> int:
        return self.trade.points if self.trade else 0


def criticise(position: Position, line: Sequence[str], better: Sequence[str]) -> str:
    if not line or line[:1] == better[:1]:
        return ""
    played, best = _follow(position, line), _follow(position, better)
    if played.mate < 0:
        return "" if played.mate <= best.mate < 0 else f"allows mate in {-played.mate}"
    if played.mate > 0:
        return f"misses a quicker mate, in {best.mate}" if 0 < best.mate < played.mate else ""
    if best.mate < 0:
        return ""
    board = position.board()
    harm = _draw_allowed(played, best) or _material_lost(board, played, best)
    if best.mate:
        return f"misses mate in {best.mate}" + (f", and {harm}" if harm else "")
    chance = _material_missed(board, played, best)
    if harm and not (chance and not played.draw and best.points > -played.points):
        return harm
    if best.draw and not played.draw:
        return f"misses a draw by {best.draw}"
    return chance


def classify(criticism: str) -> str:
    return next((kind for start, kind in KINDS.items() if re.match(start, criticism)), "")


def _follow(position: Position, line: Sequence[str]) -> _Result:
    moves = playable(position, line)
    positions = list(accumulate(moves, after, initial=position))
    board, end = position.board(), positions[-1].board()
    lead = balance(end, board.turn)
    if end.is_checkmate():
        mate = (len(moves) + 1) // 2 * (1 if len(moves) % 2 else -1)
        return _Result(moves=moves, mate=mate, draw="", trade=None, lead=lead)
    trade = lasting_trade(board, moves)
    if trade and abs(trade.points) == 1 and trade.plies > NEAR_PLIES:
        trade = None
    return _Result(moves=moves, mate=0, draw=_draw(positions), trade=trade, lead=lead)


def _draw(positions: Sequence[Position]) -> str:
    """An engine ends its line at the first repetition, since what can be repeated once can be again."""
    end = positions[-1]
    if end.board().is_stalemate():
        return "stalemate"
    keys = [without_counters(position.fen) for position in positions]
    if cycle := positions[keys.index(keys[-1]) + 1 :]:
        checks = [position.board().is_check() for position in cycle]
        return "perpetual check" if all(checks[::2]) or all(checks[1::2]) else "repetition"
    return draw_by_rule(end) or ""


def _draw_allowed(played: _Result, best: _Result) -> str:
    if not played.draw or best.draw:
        return ""
    if len(played.moves) > 1:
        return f"allows a draw by {played.draw}"
    return "gives stalemate" if played.draw == "stalemate" else f"draws by {played.draw}"


def _material_lost(board: chess.Board, played: _Result, best: _Result) -> str:
    trade = played.trade
    if trade is None or trade.points >= min(best.points, 0) or (played.lead >= best.lead and not best.mate):
        return ""
    if trade.promotes:
        return "lets a pawn promote"
    lost = trade.lost
    if best.trade and not best.trade.won and best.trade.lost < lost and not trade.won:
        lost -= best.trade.lost  # the better move loses that much too
    what = exchanged(lost, trade.won, board, board.turn)
    if trade.plies > NEAR_PLIES:
        return f"leads to the loss of {what}"
    reply = board.copy()
    reply.push(played.moves[0])
    return f"loses {what} {'after' if ' for ' in what else 'to'} {reply.san(played.moves[1])}"


def _material_missed(board: chess.Board, played: _Result, best: _Result) -> str:
    trade = best.trade
    if trade is None or trade.points <= max(played.points, 0) or played.lead >= best.lead:
        return ""
    if trade.promotes:
        return "misses a chance to promote a pawn"
    if played.points > 0:
        return "misses a chance to win more material"
    what = exchanged(trade.won, trade.lost, board, not board.turn)
    return f"misses a chance to win {what}"
