"""A small neural network that judges positions of Nine Men's Morris. `tools.training.morris` fits its weights.

Each of a position's features adds a row of weights to the units. The units are clipped and squared, and then
weighed by the output row for that stage of the game.
"""

import struct
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from .board import ALL, count, gaps, goes_anywhere, neighbours, reachable_gaps, threats
from .evaluation import slides

WIDTH: Final = 64
UNIT: Final = 256
"""The value that stands for 1 in a unit. Units are clipped there."""
OUTPUT_UNIT: Final = 32
GAIN: Final = 180
"""The score for an output of 1."""

MEN: Final = 9
SPOKES: Final = 0xAAAAAA
# The features are what stands on each half of a square and on each spoke, and then five counts.
FIRST_SPOKE: Final = 6 * 243
HANDS: Final = FIRST_SPOKE + 4 * 27
FORCES: Final = HANDS + 100
OWN_ROOM: Final = FORCES + 100
OTHER_ROOM: Final = OWN_ROOM + 256
THREATS: Final = OTHER_ROOM + 256
FEATURES: Final = THREATS + 2 * 144
ACTIVE: Final = 15
STAGES: Final = 6

_TERNARY: Final = vec[i64]([int(f"{bits:b}", 3) for bits in range(32)])


def list_features(features: vec[i64], own: i64, other: i64, hand: i64, other_hand: i64) -> i64:
    """Write the ACTIVE features of a position into `features`, and return its stage."""
    for square in range(i64(3)):
        ours, theirs = (own >> 8 * square & 255) * 0x101, (other >> 8 * square & 255) * 0x101
        for half in range(i64(2)):
            pattern = _TERNARY[ours >> 4 * half & 31] + 2 * _TERNARY[theirs >> 4 * half & 31]
            features[2 * square + half] = (2 * square + half) * 243 + pattern
    for spoke in range(i64(4)):
        points = (own >> 2 * spoke + 1 & 0x010101) + 2 * (other >> 2 * spoke + 1 & 0x010101)
        features[6 + spoke] = FIRST_SPOKE + 27 * spoke + (points * 0x010309 >> 16 & 255)
    empty, men, other_men = ALL & ~(own | other), count(own) + hand, count(other) + other_hand
    features[10] = HANDS + 10 * hand + other_hand
    features[11] = FORCES + 10 * men + other_men
    features[12] = OWN_ROOM + _room(own, empty, hand)
    features[13] = OTHER_ROOM + _room(other, empty, other_hand)
    threat = 12 * _threat(own, empty, hand) + _threat(other, empty, other_hand)
    features[14] = THREATS + (144 if other_hand else 0) + threat
    if hand:
        return 0 if hand > 4 else 1
    return 5 if min(men, other_men) == 3 else 4 if men + other_men < 12 else 3 if men + other_men < 15 else 2


def _room(men: i64, empty: i64, hand: i64) -> i64:
    blocked = count(men & ~neighbours(empty, SPOKES))
    return (128 if hand else 0) + 8 * min(slides(men, empty, SPOKES), i64(15)) + min(blocked, i64(7))


def _threat(men: i64, empty: i64, hand: i64) -> i64:
    """The mills that a side can close at once, whether it has a double mill, and whether it has any mill."""
    in_mills = men & gaps(men, SPOKES)
    closable = threats(men, empty, goes_anywhere(men, hand, True), SPOKES)
    double = in_mills != 0 and reachable_gaps(men, in_mills, SPOKES) & empty != 0
    return 4 * min(count(closable), i64(2)) + 2 * i64(double) + i64(in_mills != 0)


@final
class Network:
    def __init__(self, weights: bytes) -> None:
        """The weights are the features' rows, and then each stage's output row."""
        rows = struct.iter_unpack(f"<{WIDTH}h", weights)
        self._rows: Final = vec[vec[i16]]([vec[i16](row) for row in rows])
        self._features: Final = vec[i64]([0] * ACTIVE)
        self._units: Final = vec[i16]([0] * WIDTH)

    def score(self, own: i64, other: i64, hand: i64, other_hand: i64) -> i64:
        """For the side to move. Neither side may have more than MEN."""
        features, rows, units = self._features, self._rows, self._units
        stage = list_features(features, own, other, hand, other_hand)
        for first in range(0, i64(ACTIVE), 3):
            one, two, three = rows[features[first]], rows[features[first + 1]], rows[features[first + 2]]
            # Once the C compiler knows the lengths, it drops the bounds checks and takes many units at a time.
            assert len(units) == WIDTH and len(one) == WIDTH and len(two) == WIDTH and len(three) == WIDTH
            kept: i16 = -1 if first else 0
            for at in range(i64(WIDTH)):
                units[at] = (units[at] & kept) + one[at] + two[at] + three[at]
        return _weigh(units, rows[FEATURES + stage]) * GAIN // (UNIT * UNIT * OUTPUT_UNIT)


def _weigh(units: vec[i16], row: vec[i16]) -> i64:
    assert len(units) == WIDTH and len(row) == WIDTH
    total: i32 = 0
    for at in range(i64(WIDTH)):
        unit = units[at]
        if unit < 0:
            unit = 0
        if unit > UNIT:
            unit = UNIT
        # `int` widens a number at no cost when compiled, and is far quicker than `i32` when interpreted.
        weighed: i32 = int(unit * row[at])
        again: i32 = int(unit)
        total += weighed * again
    return i64(total)
