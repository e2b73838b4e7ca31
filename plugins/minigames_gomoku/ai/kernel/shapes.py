"""What a stone makes along one line, and what threat its four lines add up to.

A shape is defined by what one more stone can turn it into, so gapped shapes, edges and the
exact rule need no cases of their own.
"""

from typing import Final

DEAD: Final = 1  # no five fits
CLOSED_ONE: Final = 2
OPEN_ONE: Final = 3
CLOSED_TWO: Final = 4
OPEN_TWO: Final = 5  # at most two empty points would make it an open three
WIDE_TWO: Final = 6  # three points would make it an open three
WIDEST_TWO: Final = 7  # four points would make it an open three
CLOSED_THREE: Final = 8
OPEN_THREE: Final = 9  # one point would make it an open four
WIDE_THREE: Final = 10  # two points would make it an open four
CLOSED_FOUR: Final = 11  # one point would make five
OPEN_FOUR: Final = 12  # two points would make five
FIVE_IN_A_ROW: Final = 13
TWO_FOURS: Final = 14  # this and the next are fouls, which only Renju's first side has
OVERLINE: Final = 15

# What six or more in a row does for a side.
WINS: Final = 0
DOES_NOTHING: Final = 1
IS_A_FOUL: Final = 2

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

_KNOWN: Final[dict[tuple[int, int, int], int]] = {}


def shape_of(own: int, blocked: int, overline: int) -> int:
    """The shape through the middle stone, given the bits of its side's stones and of blocked points."""
    low = high = MIDDLE
    while low > 0 and not blocked >> (low - 1) & 1:
        low -= 1
    while high < WIDTH - 1 and not blocked >> (high + 1) & 1:
        high += 1
    room = (2 << high) - (1 << low)
    return _shape((own | 1 << MIDDLE) & room, room, overline)


def _shape(own: int, room: int, overline: int) -> int:
    key = (own, room, overline)
    if key not in _KNOWN:
        _KNOWN[key] = _classify(own, room, overline)
    return _KNOWN[key]


def _classify(own: int, room: int, overline: int) -> int:
    low = high = MIDDLE
    while low > 0 and own >> (low - 1) & 1:
        low -= 1
    while own >> (high + 1) & 1:
        high += 1
    if high - low > 4 and overline != WINS:
        return OVERLINE if overline == IS_A_FOUL else DEAD
    if high - low >= 4:
        return FIVE_IN_A_ROW
    free = room & ~own
    grown = [_shape(own | 1 << bit, room, overline) for bit in range(1, WIDTH - 1) if free >> bit & 1]
    grown = [shape for shape in grown if shape < TWO_FOURS]
    best = max(grown) if grown else DEAD
    if best == FIVE_IN_A_ROW:
        if grown.count(best) == 1:
            return CLOSED_FOUR
        return TWO_FOURS if overline == IS_A_FOUL and high - low < 3 else OPEN_FOUR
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


def may_be_foul(shapes: list[int]) -> bool:
    """Whether four shapes could forbid a point to Renju's first side. Only the board can tell if a three is open."""
    if FIVE_IN_A_ROW in shapes:
        return False
    fours = len([shape for shape in shapes if shape >= CLOSED_FOUR])
    threes = len([shape for shape in shapes if OPEN_THREE <= shape < CLOSED_FOUR])
    return max(shapes) >= TWO_FOURS or fours > 1 or threes > 1


def suspect_threat(shapes: list[int]) -> int:
    """The threat at a point that may be forbidden.

    It is never more than a four, so that no search takes it for a win without playing it. Nor is a four left out,
    since the other side's next stone may make the point legal. An overline stays one.
    """
    return FOUR if max(shapes) >= CLOSED_FOUR and OVERLINE not in shapes else QUIET
