"""Wins that are cheap enough to look for at every node. Each is a proof, but some are missed.

Every function returns the win's score, or 0, and is asked only while neither side has a five to make.
"""

from typing import Final

from mypy_extensions import i64

from .board import Position
from .clock import Clock
from .geometry import NOWHERE, direction_between
from .shapes import DOUBLE_FOUR, DOUBLE_THREE, FIVE, FOUR
from .threats import block_of, winning_four_three

MOST_FOURS: Final = 12
THREES: Final = 0x8888  # shapes are numbered so that these bits of a pattern mark a three or better


def evident_win(position: Position) -> i64:
    """A double threat that cannot be met, not even with a four."""
    side = position.side
    if not position.can_make(side, DOUBLE_THREE):
        return 0
    if position.can_make(side, DOUBLE_FOUR):
        return position.win_in(3)
    unanswered = position.count(side, DOUBLE_THREE) > 0 and not position.can_make(1 - side, FOUR)
    if unanswered or winning_four_three(position, side) != NOWHERE:
        return position.win_in(5)
    return 0


def quick_win(position: Position, clock: Clock) -> i64:
    """Fours that lead to an evident win, each in line with the last and making a three besides.

    Any four is tried whose block is forbidden.
    """
    return _by_fours(position, clock, NOWHERE, MOST_FOURS)


def _by_fours(position: Position, clock: Clock, last: i64, length: i64) -> i64:
    side = position.side
    if length == 0 or not position.can_make(side, FOUR):
        return 0
    for index in range(position.listed[side] - 1, i64(-1), -1):
        cell = position.listed_four(side, index)
        threes = position.pattern(side, cell) & THREES
        if (
            threes & (threes - 1)
            and position.threat(side, cell) >= FOUR
            and (last == NOWHERE or direction_between(cell, last) >= 0)
        ) or (position.is_restricted(1 - side) and _aims_at_foul(position, cell)):
            score = _by_four(position, clock, cell, length)
            if score:
                return score
    return 0


def _aims_at_foul(position: Position, cell: i64) -> bool:
    side = position.side
    return position.threat(side, cell) >= FOUR and position.is_forbidden(
        1 - side, block_of(position, side, cell)
    )


def _by_four(position: Position, clock: Clock, cell: i64, length: i64) -> i64:
    side, other = position.side, 1 - position.side
    if position.is_forbidden(side, cell):
        return 0
    clock.tick()
    position.play(cell)
    block = position.find(side, FIVE)
    if position.is_forbidden(other, block):
        position.undo()
        return position.win_in(3)
    position.play(block)
    score: i64 = 0
    if position.can_make(side, FIVE):
        score = position.win_in(1)
    elif not position.can_make(other, FIVE):
        score = evident_win(position) or _by_fours(position, clock, cell, length - 1)
    elif position.count(other, FIVE) == 1 and position.threat(side, position.find(other, FIVE)) >= FOUR:
        score = _by_four(position, clock, position.find(other, FIVE), length)
    position.undo()
    position.undo()
    return score
