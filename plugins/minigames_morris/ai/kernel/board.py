"""Sets of points as bits, and the moves of a position.

Each square has a byte, from the outer to the inner, and runs clockwise from its top left corner.
Every man can then be stepped along a line at once, by a shift.

A position is the mover's men, the other side's men, and how many each has in hand. A move is the
points at which the mover's men change, with the man that it takes, if any, `TAKEN` bits higher.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

ALL: Final = 0xFFFFFF
CORNERS: Final = 0x555555
MIDDLES: Final = 0xAAAAAA
TAKEN: Final = 24
FEWEST_MEN: Final = 3
MOST_MOVES: Final = 256
"""Above any position's count: a placement has at most 8 mills to close and 9 men to take."""


def count(bits: i64) -> i64:
    """How many of 48 bits are set."""
    bits -= (bits >> 1) & 0x555555555555
    bits = (bits & 0x333333333333) + ((bits >> 2) & 0x333333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F
    return (((bits + (bits >> 24)) & ALL) * 0x010101 >> 16) & 0xFF


def clockwise(points: i64) -> i64:
    return ((points << 1) & 0xFEFEFE) | ((points >> 7) & 0x010101)


def anticlockwise(points: i64) -> i64:
    return ((points >> 1) & 0x7F7F7F) | ((points << 7) & 0x808080)


def across(points: i64) -> i64:
    """The neighbours on other squares."""
    return ((points << 8) | (points >> 8)) & MIDDLES


def neighbours(points: i64) -> i64:
    return clockwise(points) | anticlockwise(points) | across(points)


def spoke_gaps(men: i64) -> i64:
    """The middle points at which both other squares have a man."""
    return ((men << 8) | (men >> 16)) & ((men << 16) | (men >> 8)) & MIDDLES


def gaps(men: i64) -> i64:
    """The points, empty or not, that make a mill with two of `men`."""
    after, before = clockwise(men), anticlockwise(men)
    ends = (after & clockwise(after)) | (before & anticlockwise(before))
    return (ends & CORNERS) | (after & before & MIDDLES) | spoke_gaps(men)


def reachable_gaps(men: i64, movers: i64) -> i64:
    """The gaps that one of `movers` can slide into from outside the mill."""
    after, before = clockwise(men), anticlockwise(men)
    from_after, from_before = clockwise(movers), anticlockwise(movers)
    ends = (after & clockwise(after) & from_before) | (before & anticlockwise(before) & from_after)
    return (
        (ends & CORNERS) | (after & before & across(movers)) | (spoke_gaps(men) & (from_after | from_before))
    )


def goes_anywhere(men: i64, hand: i64, flying: bool) -> bool:
    return hand > 0 or (flying and count(men) == FEWEST_MEN)


def threats(men: i64, empty: i64, anywhere: bool) -> i64:
    """The points at which a side can close a mill with its next move."""
    return empty & (gaps(men) if anywhere else reachable_gaps(men, men))


def takeable(men: i64) -> i64:
    loose = men & ~gaps(men)
    return loose if loose else men


def generate(moves: vec[i64], end: i64, own: i64, other: i64, hand: i64, flying: bool) -> i64:
    """Write the legal moves into `moves` from index `end`, and return the new end."""
    empty = ALL & ~(own | other)
    if hand:
        return _arrivals(moves, end, 0, empty, gaps(own), other)
    flies = goes_anywhere(own, hand, flying)
    closing = threats(own, empty, flies)
    sources = own if flies else own & neighbours(empty)
    while sources:
        source = sources & -sources
        sources ^= source
        targets = empty if flies else empty & neighbours(source)
        end = _arrivals(moves, end, source, targets, gaps(own ^ source) if targets & closing else 0, other)
    return end


def _arrivals(moves: vec[i64], end: i64, source: i64, targets: i64, closing: i64, other: i64) -> i64:
    while targets:
        target = targets & -targets
        targets ^= target
        victims: i64 = takeable(other) if target & closing else 0
        if not victims:
            moves[end] = source | target
            end += 1
        while victims:
            victim = victims & -victims
            victims ^= victim
            moves[end] = source | target | victim << TAKEN
            end += 1
    return end


def legal_moves(own: i64, other: i64, hand: i64, flying: bool) -> list[int]:
    moves = vec[i64]([0] * MOST_MOVES)
    return [moves[index] for index in range(generate(moves, 0, own, other, hand, flying))]


def sequences(own: i64, other: i64, hand: i64, other_hand: i64, flying: bool, length: i64) -> i64:
    """How many sequences of `length` moves there are, leaving draws aside. This checks `generate`."""
    if count(own) + hand < FEWEST_MEN:
        return 0
    moves = vec[i64]([0] * MOST_MOVES)
    end = generate(moves, 0, own, other, hand, flying)
    if length == 1:
        return end
    total: i64 = 0
    left: i64 = hand - 1 if hand else 0
    for index in range(end):
        move = moves[index]
        total += sequences(other ^ (move >> TAKEN), own ^ (move & ALL), other_hand, left, flying, length - 1)
    return total
