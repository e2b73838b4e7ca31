"""The first step of a hint: what to look for, without the point."""

from collections.abc import Sequence

from .. import words
from ..defence import double_threat_at
from ..kernel.board import Position
from ..kernel.shapes import DOUBLE_FOUR, FIVE


def idea(position: Position, line: Sequence[int], wins: bool, threat: Sequence[int] = ()) -> str:
    """`line` is the best play, and `threat` the waiting side's win by fours."""
    side, other = position.side, 1 - position.side
    if position.threat(side, line[0]) == FIVE:
        return "You can make five in a row."
    if five := position.find(other, FIVE):
        if position.can_play(five):
            return "Your opponent threatens to make five in a row."
        return "Your opponent threatens to make five on a point that is forbidden to you."
    if wins:
        return _how_to_win(position, line)
    if cell := position.find(other, DOUBLE_FOUR):
        return f"Your opponent threatens to make {words.threat_at(position, other, cell)}."
    if threat:
        return "Your opponent threatens to win by fours."
    if cell := double_threat_at(position, other):
        return f"Your opponent threatens to make {words.threat_at(position, other, cell)}."
    if not position.stones:
        return "A stone has most room near the middle of the board."
    return f"Look for a move that {words.purpose(position, line[0])}."


def _how_to_win(position: Position, line: Sequence[int]) -> str:
    if not words.is_win_by_fours(position, line):
        return "You can force a win by a series of threats."
    if words.by_foul(position, line):
        return "You can win by fours, with one that Black could block only on a forbidden point."
    if position.threat(position.side, line[0]) == DOUBLE_FOUR:
        return f"You can make {words.threat_at(position, position.side, line[0])}."
    return "You can win by a series of fours."
