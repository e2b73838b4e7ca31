"""A small neural network that corrects the estimate of a game for two. `tools.training.dual_clash` fits its weights.

Each of a position's features adds a row of weights to the units. The units are clipped and squared, and then
weighed by the output row for that stage of the game.
"""

import struct
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from .board import EMPTY, EXPOSURE_MASK, FIRST_BOMB, KIND_SHIFT, KINDS, WALL, Board, zeros

WIDTH: Final = 32
UNIT: Final = 1024
"""The value that stands for 1 in a unit. Units are clipped there."""
OUTPUT_UNIT: Final = 1024
GAIN: Final = 256
"""The value of an output of 1."""

SIZE: Final = 9
AREA: Final = SIZE * SIZE
_STRIDE: Final = SIZE + 1

# A cell is the mover's, the other seat's, gray, empty or solid. Its feature is that sort, its exposure, and how
# many of each sort are beside it. Those four are written as a number in base 5, with a digit for each sort.
_SOLID: Final = 4
_SORTS: Final = vec[i64](
    [kind ^ seat if kind < 2 else max(2, min(kind, WALL) - 2) for seat in (0, 1) for kind in range(KINDS)]
)
_DIGITS: Final = vec[i64]([1, 5, 25, 125, 0])
_POSSIBLE: Final = [
    code for code in range(625) if code % 5 + code // 5 % 5 + code // 25 % 5 + code // 125 <= 4
]
_SURROUNDINGS: Final = vec[i64]([_POSSIBLE.index(code) if code in _POSSIBLE else 0 for code in range(625)])

# Four more features follow those of the cells.
_TURNS: Final = 5 * 9 * 70
_ROOM: Final = _TURNS + 64
_BOMBS: Final = _ROOM + 4 * 48
_LEAD: Final = _BOMBS + 48
FEATURES: Final = _LEAD + 64
BLANK: Final = 70 * 8
"""A feature that no position has, whose row is all zeros: a cell that is exposed on eight sides and solid on four."""
ACTIVE: Final = AREA + 4
STAGES: Final = 6


@final
class Features:
    def __init__(self) -> None:
        self.active: Final = zeros(ACTIVE)
        self._digits: Final = zeros((SIZE + 2) * _STRIDE)  # with a solid border

    def read(self, board: Board, lead: i64) -> i64:
        """Fill `active` for the seat to move, whose estimated lead is given, and return the stage."""
        active, digits, statuses, mover = self.active, self._digits, board.status, board.mover
        for row in range(i64(SIZE)):
            for column in range(i64(SIZE)):
                status = statuses[row * SIZE + column]
                sort = _SORTS[mover * KINDS + (status >> KIND_SHIFT)]
                digits[(row + 1) * _STRIDE + column] = _DIGITS[sort]
                active[row * SIZE + column] = (sort * 9 + (status & EXPOSURE_MASK)) * 70
        for row in range(i64(SIZE)):
            for column in range(i64(SIZE)):
                at = (row + 1) * _STRIDE + column
                around = digits[at - 1] + digits[at + 1] + digits[at - _STRIDE] + digits[at + _STRIDE]
                active[row * SIZE + column] += _SURROUNDINGS[around]

        turns, empty, other = board.turns_left(), board.counts[EMPTY], 1 - mover
        active[AREA] = _TURNS + (turns if turns < 32 else 28 + (turns >> 4) * 2 + (turns & 1))
        rations = 2 * i64(board.ration(mover) > 0) + i64(board.ration(other) > 0)
        active[AREA + 1] = (
            _ROOM + 4 * (empty if empty < 24 else 18 + (empty >> 3) * 2 + (empty & 1)) + rations
        )
        points = board.points(mover) - board.points(other)
        ahead = i64(points >= 0) + i64(points > 0)
        active[AREA + 2] = _BOMBS + 16 * ahead + 4 * _bomb_state(board, mover) + _bomb_state(board, other)
        active[AREA + 3] = _LEAD + max(0, min((lead >> 5) + 32, i64(63)))
        left = min(turns, empty) if board.setup.rationed else turns
        return i64(left > 2) + i64(left > 6) + i64(left > 14) + i64(left > 28) + i64(left > 56)


def _bomb_state(board: Board, seat: i64) -> i64:
    return 2 * i64(board.counts[FIRST_BOMB + seat] > 0) + i64(board.turn + 1 >= board.bomb_turns[seat])


@final
class Accumulator:
    """One seat's units. They are brought up to date by the few features that have changed since they were last used."""

    def __init__(self, rows: vec[vec[i16]]) -> None:
        self.units: Final = vec[i16]([0] * WIDTH)
        self._rows: Final = rows
        self._active: Final = vec[i64]([BLANK] * ACTIVE)

    def follow(self, active: vec[i64]) -> None:
        units, rows, old = self.units, self._rows, self._active
        for place in range(i64(ACTIVE)):
            if old[place] != active[place]:
                gone, come = rows[old[place]], rows[active[place]]
                old[place] = active[place]
                # Once the C compiler knows the lengths, it drops the bounds checks and takes many units at a time.
                assert len(units) == WIDTH and len(gone) == WIDTH and len(come) == WIDTH
                for at in range(i64(WIDTH)):
                    units[at] += come[at] - gone[at]


@final
class Network:
    def __init__(self, weights: bytes) -> None:
        """The weights are the features' rows, and then each stage's output row."""
        self._rows: Final = vec[vec[i16]](
            [vec[i16](row) for row in struct.iter_unpack(f"<{WIDTH}h", weights)]
        )
        self._features: Final = Features()
        self._accumulators: Final = [Accumulator(self._rows), Accumulator(self._rows)]

    def correction(self, board: Board, lead: i64) -> i64:
        """What to add to the estimated lead of the seat to move."""
        stage = self._features.read(board, lead)
        accumulator = self._accumulators[board.mover]
        accumulator.follow(self._features.active)
        units, row = accumulator.units, self._rows[FEATURES + stage]
        assert len(units) == WIDTH and len(row) == WIDTH
        total: i32 = 0
        for at in range(i64(WIDTH)):
            # `int` widens a number at no cost when compiled, and is far quicker than `i32` when interpreted.
            unit: i32 = int(units[at])
            weight: i32 = int(row[at])
            if unit < 0:
                unit = 0
            if unit > UNIT:
                unit = UNIT
            total += (unit * unit >> 10) * weight
        return i64(total) * GAIN // (UNIT * OUTPUT_UNIT)
