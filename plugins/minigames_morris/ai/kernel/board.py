"""Sets of points as bits, and the moves of a position.

Each square has a byte, from the outer to the inner, and runs clockwise from its top left corner.
Every man can then be stepped along a line at once, by a shift. The lines that join the squares differ
from board to board, so their points are given, as `spokes`.

A position is the mover's men, the other side's men, and how many each has in hand. A move is the
points at which the mover's men change, with the man that it takes, if any, `TAKEN` bits higher.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

ALL: Final = 0xFFFFFF
CORNERS: Final = 0x555555
MIDDLES: Final = 0xAAAAAA
TAKEN: Final = 24
FEWEST_MEN: Final = 3
MOST_MOVES: Final = 488
"""Above any position's count: 40 slides with 12 men to take, or 32 slides and 14 placements with 10."""


@final
class RuleSet:
    """`spokes` holds the points of the lines that join the squares. With `slides_early`, a side with men in
    hand may slide instead of placing."""

    def __init__(self, spokes: i64, flying: bool, slides_early: bool) -> None:
        self.spokes = spokes
        self.flying = flying
        self.slides_early = slides_early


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


def across(points: i64, spokes: i64) -> i64:
    """The neighbours on other squares."""
    return ((points << 8) | (points >> 8)) & spokes


def neighbours(points: i64, spokes: i64) -> i64:
    return clockwise(points) | anticlockwise(points) | across(points, spokes)


def spoke_gaps(men: i64, spokes: i64) -> i64:
    """The points of spokes at which both other squares have a man."""
    return ((men << 8) | (men >> 16)) & ((men << 16) | (men >> 8)) & spokes


def gaps(men: i64, spokes: i64) -> i64:
    """The points, empty or not, that make a mill with two of `men`."""
    after, before = clockwise(men), anticlockwise(men)
    ends = (after & clockwise(after)) | (before & anticlockwise(before))
    return (ends & CORNERS) | (after & before & MIDDLES) | spoke_gaps(men, spokes)


def reachable_gaps(men: i64, movers: i64, spokes: i64) -> i64:
    """The gaps that one of `movers` can slide into from outside the mill."""
    after, before = clockwise(men), anticlockwise(men)
    from_after, from_before = clockwise(movers), anticlockwise(movers)
    from_across = across(movers, spokes)
    ends = (after & clockwise(after) & (from_before | from_across)) | (
        before & anticlockwise(before) & (from_after | from_across)
    )
    middles = after & before & from_across
    return (ends & CORNERS) | (middles & MIDDLES) | (spoke_gaps(men, spokes) & (from_after | from_before))


def goes_anywhere(men: i64, hand: i64, flying: bool) -> bool:
    return hand > 0 or (flying and count(men) == FEWEST_MEN)


def threats(men: i64, empty: i64, anywhere: bool, spokes: i64) -> i64:
    """The points at which a side can close a mill with its next move."""
    return empty & (gaps(men, spokes) if anywhere else reachable_gaps(men, men, spokes))


def takeable(men: i64, spokes: i64) -> i64:
    loose = men & ~gaps(men, spokes)
    return loose if loose else men


def generate(moves: vec[i64], end: i64, own: i64, other: i64, hand: i64, rules: RuleSet) -> i64:
    """Write the legal moves into `moves` from index `end`, and return the new end."""
    empty, spokes = ALL & ~(own | other), rules.spokes
    victims = takeable(other, spokes)
    if hand:
        end = _arrivals(moves, end, 0, empty, gaps(own, spokes), victims)
        if not rules.slides_early:
            return end
    flies = not hand and goes_anywhere(own, hand, rules.flying)
    closing = threats(own, empty, flies, spokes)
    sources = own if flies else own & neighbours(empty, spokes)
    while sources:
        source = sources & -sources
        sources ^= source
        targets = empty if flies else empty & neighbours(source, spokes)
        mills: i64 = gaps(own ^ source, spokes) if targets & closing else 0
        end = _arrivals(moves, end, source, targets, mills, victims)
    return end


def _arrivals(moves: vec[i64], end: i64, source: i64, targets: i64, closing: i64, takeable_men: i64) -> i64:
    while targets:
        target = targets & -targets
        targets ^= target
        victims: i64 = takeable_men if target & closing else 0
        if not victims:
            moves[end] = source | target
            end += 1
        while victims:
            victim = victims & -victims
            victims ^= victim
            moves[end] = source | target | victim << TAKEN
            end += 1
    return end


def legal_moves(own: i64, other: i64, hand: i64, rules: RuleSet) -> list[int]:
    moves = vec[i64]([0] * MOST_MOVES)
    return [moves[index] for index in range(generate(moves, 0, own, other, hand, rules))]


def sequences(own: i64, other: i64, hand: i64, other_hand: i64, rules: RuleSet, length: i64) -> i64:
    """How many sequences of `length` moves there are, leaving draws aside. This checks `generate`."""
    if count(own) + hand < FEWEST_MEN:
        return 0
    moves = vec[i64]([0] * MOST_MOVES)
    end = generate(moves, 0, own, other, hand, rules)
    if length == 1:
        return end
    total: i64 = 0
    for index in range(end):
        move = moves[index]
        left: i64 = hand if move & own else hand - 1
        total += sequences(other ^ (move >> TAKEN), own ^ (move & ALL), other_hand, left, rules, length - 1)
    return total
