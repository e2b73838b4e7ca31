"""What a position is worth to the side to move, in hundredths of a man."""

from typing import Final

from mypy_extensions import i64

from .board import (
    ALL,
    FEWEST_MEN,
    RuleSet,
    anticlockwise,
    clockwise,
    count,
    gaps,
    neighbours,
    reachable_gaps,
)

MAN: Final = 100
# Against a side that flies, six men can seldom force a win and seven usually can.
LESSER_MAN: Final = 35
"""The worth of each man up to WINNING_FORCE, in a game with flying."""
WINNING_FORCE: Final = 7
FORCE: Final = 130
"""The worth of the man that makes up WINNING_FORCE."""
MAN_IN_MILL: Final = 10
SLIDE: Final = 13
SLIDE_WHILE_PLACING: Final = 16
BLOCKED_MAN: Final = 7
PAIR: Final = 14
"""Two men in a line whose third point is empty."""
DOUBLE_MILL: Final = 55
"""A man can leave one mill and close another, and so take a man on every move."""
OPEN_MILL: Final = 35
"""A mill that can be closed on the side's next move. While men are being placed, it is easily blocked."""
OPEN_MILL_TO_MOVE: Final = 70
TWO_OPEN_MILLS: Final = 25
FLYING: Final = 130
"""Stands in for a flying side's mobility."""


def evaluate(own: i64, other: i64, hand: i64, other_hand: i64, rules: RuleSet) -> i64:
    empty = ALL & ~(own | other)
    return _worth(own, empty, hand, rules, True) - _worth(other, empty, other_hand, rules, False)


def _worth(men: i64, empty: i64, hand: i64, rules: RuleSet, to_move: bool) -> i64:
    spokes, flying = rules.spokes, rules.flying
    total = count(men) + hand
    lines = gaps(men, spokes)
    in_mills = men & lines
    open_mills = lines & empty
    worth = _material(total) if flying else MAN * total
    if in_mills:
        worth += MAN_IN_MILL * count(in_mills)
    if open_mills:
        worth += PAIR * count(open_mills)

    if hand:
        worth += SLIDE_WHILE_PLACING * slides(men, empty, spokes)
    elif flying and total == FEWEST_MEN:
        worth += FLYING
    else:
        worth += SLIDE * slides(men, empty, spokes) - BLOCKED_MAN * count(men & ~neighbours(empty, spokes))
        if open_mills:
            open_mills &= reachable_gaps(men, men, spokes)
            if in_mills and open_mills & reachable_gaps(men, in_mills, spokes):
                worth += DOUBLE_MILL

    # There is no quiescence search, so the captures that are about to happen are counted here.
    if open_mills:
        if to_move:
            worth += OPEN_MILL_TO_MOVE
        elif not hand:
            worth += OPEN_MILL
        if open_mills & (open_mills - 1):
            worth += TWO_OPEN_MILLS
    return worth


def _material(men: i64) -> i64:
    if men < WINNING_FORCE:
        return LESSER_MAN * men
    return LESSER_MAN * (WINNING_FORCE - 1) + FORCE + MAN * (men - WINNING_FORCE)


def slides(men: i64, empty: i64, spokes: i64) -> i64:
    around = (clockwise(men) & empty) | (anticlockwise(men) & empty) << 24
    junctions = empty & spokes
    return count(around) + count(((men << 8) & junctions) | ((men >> 8) & junctions) << 24)
