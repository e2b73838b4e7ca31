"""What a stone makes along one line, and what threat its four lines add up to.

A shape is defined by what one more stone can turn it into, so gapped shapes, edges and the
exact rule need no cases of their own.
"""

from typing import Final

DEAD: Final = 1  # no five fits
CLOSED_ONE: Final = 2
OPEN_ONE: Final = 3
CLOSED_TWO: Final = 4
OPEN_TWO: Final = 5  # two points or fewer make an open three of it
WIDE_TWO: Final = 6  # three do
WIDEST_TWO: Final = 7  # four do
CLOSED_THREE: Final = 8
OPEN_THREE: Final = 9  # one point makes an open four of it
WIDE_THREE: Final = 10  # two do
CLOSED_FOUR: Final = 11  # one point makes five
OPEN_FOUR: Final = 12  # two do
FIVE_IN_A_ROW: Final = 13

# Threats, from the weakest.
QUIET: Final = 0
THREE: Final = 1
DOUBLE_THREE: Final = 2
FOUR: Final = 3
FOUR_THREE: Final = 4
DOUBLE_FOUR: Final = 5  # an open four or two fours: either leaves two points to block
FIVE: Final = 6
DOUBLE_THREATS: Final = (DOUBLE_THREE, FOUR_THREE, DOUBLE_FOUR)

# A line is seen as 11 bits, with the stone in the middle: a five's reach, and one more for overlines.
MIDDLE: Final = 5
WIDTH: Final = 11

_KNOWN: Final[dict[tuple[int, int, bool], int]] = {}


def shape_of(own: int, blocked: int, exact: bool) -> int:
    """The shape through the middle stone, given the bits of its side's stones and of blocked points."""
    low = high = MIDDLE
    while low > 0 and not blocked >> (low - 1) & 1:
        low -= 1
    while high < WIDTH - 1 and not blocked >> (high + 1) & 1:
        high += 1
    room = (2 << high) - (1 << low)
    return _shape((own | 1 << MIDDLE) & room, room, exact)


def _shape(own: int, room: int, exact: bool) -> int:
    key = (own, room, exact)
    if key not in _KNOWN:
        _KNOWN[key] = _classify(own, room, exact)
    return _KNOWN[key]


def _classify(own: int, room: int, exact: bool) -> int:
    low = high = MIDDLE
    while low > 0 and own >> (low - 1) & 1:
        low -= 1
    while own >> (high + 1) & 1:
        high += 1
    if high - low >= 4:
        return DEAD if exact and high - low > 4 else FIVE_IN_A_ROW
    free = room & ~own
    grown = [_shape(own | 1 << bit, room, exact) for bit in range(1, WIDTH - 1) if free >> bit & 1]
    best = max(grown) if grown else DEAD
    if best == FIVE_IN_A_ROW:
        return OPEN_FOUR if grown.count(best) > 1 else CLOSED_FOUR
    if best == OPEN_FOUR:
        return WIDE_THREE if grown.count(best) > 1 else OPEN_THREE
    if best == CLOSED_FOUR:
        return CLOSED_THREE
    if best >= OPEN_THREE:
        ways = grown.count(OPEN_THREE) + grown.count(WIDE_THREE)
        return WIDEST_TWO if ways > 3 else WIDE_TWO if ways == 3 else OPEN_TWO
    if best >= CLOSED_THREE:
        return CLOSED_TWO
    if best >= OPEN_TWO:
        return OPEN_ONE
    return CLOSED_ONE if best == CLOSED_TWO else DEAD


def threat_of(best: int, second: int) -> int:
    """The threat of a stone, from the two best of its four shapes."""
    if best == FIVE_IN_A_ROW:
        return FIVE
    if best == OPEN_FOUR or second == CLOSED_FOUR:
        return DOUBLE_FOUR
    if best == CLOSED_FOUR:
        return FOUR_THREE if second >= OPEN_THREE else FOUR
    if best >= OPEN_THREE:
        return DOUBLE_THREE if second >= OPEN_THREE else THREE
    return QUIET
