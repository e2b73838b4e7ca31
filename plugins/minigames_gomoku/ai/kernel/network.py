"""A small neural network that corrects the evaluation and ranks moves. `tools.training.gomoku.network` fits it.

Each empty point adds three rows of weights to its block of two by two points: for its kind to each side, and for
the two together. A region is four neighbouring blocks. Its units are clipped and squared, so threats that lie close
together count for more than their sum. The sum over all regions passes through one hidden layer to give the value.
A move's log-odds weigh the regions around it and the hidden layer by the rows for its kinds.
"""

import struct
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from .arrays import short_zeros, zeros
from .board import MOST_CHANGES, Position
from .features import (
    KIND,
    KIND_BITS,
    RECENT_MOVES,
    RELATIONS,
    ROUGH_KINDS,
    block_numbers,
    blocks_across,
    kinds_of,
    relation,
)
from .geometry import CELLS
from .patterns import PATTERN, PATTERN_BITS

WIDTH: Final = 32
_KINDS: Final = 1365  # the length of `features.KINDS`, as a number that the compiler can see

# Where each table's rows begin.
OWN: Final = 0
THEIRS: Final = _KINDS
JOINT: Final = 2 * _KINDS
MAKING: Final = JOINT + ROUGH_KINDS * ROUGH_KINDS
BLOCKING: Final = MAKING + _KINDS
HIDDEN: Final = BLOCKING + _KINDS
HIDDEN_BIASES: Final = HIDDEN + WIDTH
OUTPUT: Final = HIDDEN_BIASES + 1
"""Two rows: for the hidden layer, and for the sum over the regions."""
PRIORS: Final = OUTPUT + 2
"""From here the weights are single: one for each kind that a move makes, each that it blocks, and each relation."""
RELATION_WEIGHTS: Final = 2 * _KINDS
ROWS: Final = PRIORS + (RELATION_WEIGHTS + RECENT_MOVES * RELATIONS) // WIDTH + 1

UNIT: Final = 180
"""The value that stands for 1 in a unit. Units are clipped there, and its square just fits in 16 bits."""
FINE_BITS: Final = 3
"""The blocks are this much finer than the units."""
WEIGHT_UNIT: Final = 1024
_SQUARED_UNIT: Final = UNIT * UNIT >> 7
_POOLED_UNIT: Final = 8 * _SQUARED_UNIT
_VALUE_SCALE: Final = 200
_POLICY_SCALE: Final = 100

# The C compiler drops the bounds checks and takes many units at a time only where it can prove every index to be in
# range. So the arrays have fixed lengths, which the code asserts one at a time, and indices are masked to fit.
_ROW_MASK: Final = 8191
_TABLE: Final = (_ROW_MASK + 1) * WIDTH
_BLOCK_MASK: Final = 255
_GRID: Final = 320 * WIDTH
_LAG: Final = 4 * WIDTH


@final
class Weights:
    def __init__(self, data: bytes) -> None:
        """The rows, as little-endian 16-bit numbers."""
        self.table: Final = vec[i16](
            struct.unpack(f"<{len(data) // 2}h", data) + (0,) * (_TABLE - len(data) // 2)
        )


@final
class Accumulator:
    """The blocks as one side sees them on its turn. They follow the few points that changed since its last turn."""

    def __init__(self, position: Position, weights: vec[i16], side: i64) -> None:
        self.blocks: Final = short_zeros(_GRID)
        self._position: Final = position
        self._weights: Final = weights
        self._shift: Final[i64] = PATTERN_BITS * side
        self._block_of: Final = block_numbers(position)
        self._codes: Final = zeros(CELLS)
        self._kinds: Final = zeros(CELLS)
        # The moves that the blocks have followed, and the cells that those changed.
        self._moves: Final = zeros(2 * position.area)
        self._cells: Final = zeros(position.area * MOST_CHANGES)
        self._ply: i64 = 0
        self._changed: i64 = 0
        for cell in position.cells:
            self._update(cell)
        self.follow()

    def follow(self) -> None:
        position, moves, cells = self._position, self._moves, self._cells
        common: i64 = 0
        while common < min(self._ply, position.ply) and moves[common] == position.move_at(common):
            common += 1
        first = position.changes_before(common)
        for index in range(first, self._changed):
            self._update(cells[index])
        self._ply, self._changed = position.ply, position.changes_before(position.ply)
        for index in range(first, self._changed):
            cells[index] = position.changed_cell(index)
            self._update(cells[index])
        for ply in range(common, position.ply):
            moves[ply] = position.move_at(ply)

    def _update(self, cell: i64) -> None:
        code = self._position.codes[cell]
        if code == self._codes[cell]:
            return
        self._codes[cell] = code
        own = kinds_of(code >> self._shift)
        theirs = kinds_of(code >> PATTERN_BITS - self._shift)
        old, new = self._kinds[cell], theirs << PATTERN_BITS | own
        if old == new:
            return
        self._kinds[cell] = new
        blocks, weights, block = self.blocks, self._weights, (self._block_of[cell] & _BLOCK_MASK) * WIDTH
        a, b, c = _own_row(new), _their_row(new), _joint_row(new)
        x, y, z = _own_row(old), _their_row(old), _joint_row(old)
        assert len(blocks) == _GRID
        assert len(weights) == _TABLE
        for at in range(i64(WIDTH)):
            come = weights[a + at] + weights[b + at] + weights[c + at]
            blocks[block + at] += come - weights[x + at] - weights[y + at] - weights[z + at]


def _start(row: i64) -> i64:
    return (row & _ROW_MASK) * WIDTH


def _own_row(kinds: i64) -> i64:
    return _start(OWN + (kinds & KIND))


def _their_row(kinds: i64) -> i64:
    return _start(THEIRS + (kinds >> PATTERN_BITS & KIND))


def _joint_row(kinds: i64) -> i64:
    return _start(
        JOINT + ((kinds & PATTERN) >> KIND_BITS) * ROUGH_KINDS + (kinds >> PATTERN_BITS + KIND_BITS)
    )


@final
class Network:
    """Judges one `Position` as it changes."""

    def __init__(self, position: Position, weights: Weights) -> None:
        self._position: Final = position
        self._weights: Final = weights.table
        self._first: Final = Accumulator(position, weights.table, 0)
        self._second: Final = Accumulator(position, weights.table, 1)
        self._across: Final[i64] = blocks_across(position.size)
        self._block_of: Final = block_numbers(position)
        self._units: Final = short_zeros(_GRID)
        self._sums: Final = short_zeros(_GRID)
        self._pooled: Final = short_zeros(WIDTH)
        self._hidden: Final = short_zeros(WIDTH)
        self._key: i64 = -1
        self._correction: i64 = 0

    def correction(self) -> i64:
        """What to add to the plain evaluation."""
        position = self._position
        if self._key != position.key:
            accumulator = self._second if position.side else self._first
            accumulator.follow()
            self._pool(accumulator.blocks)
            self._key, self._correction = position.key, self._value()
        return self._correction

    def priority(self, cell: i64) -> i64:
        """The log-odds, in hundredths, that a move is the best. `correction` must have seen the position last."""
        position, weights, units, hidden = self._position, self._weights, self._units, self._hidden
        own = kinds_of(position.pattern(position.side, cell)) & KIND
        theirs = kinds_of(position.pattern(1 - position.side, cell)) & KIND
        making, blocking = _start(MAKING + own), _start(BLOCKING + theirs)
        lower = (self._block_of[cell] - self._across - 1 & _BLOCK_MASK) * WIDTH
        upper = (self._block_of[cell] - 1 & _BLOCK_MASK) * WIDTH
        assert len(weights) == _TABLE
        assert len(units) == _GRID
        assert len(hidden) == WIDTH
        total: i32 = 0
        for at in range(i64(WIDTH)):
            around = (
                units[lower + at] + units[lower + WIDTH + at] + units[upper + at] + units[upper + WIDTH + at]
            )
            # `int` widens a number at no cost when compiled.
            context: i32 = int(around + hidden[at])
            weight: i32 = int(weights[making + at] + weights[blocking + at])
            total += context * weight
        prior = self._prior(own) + self._prior(_KINDS + theirs)
        for ago in range(i64(RECENT_MOVES)):
            prior += self._prior(
                RELATION_WEIGHTS + ago * RELATIONS + relation(position, cell, position.move_ago(ago + 1))
            )
        return (i64(total) + prior * _SQUARED_UNIT) * _POLICY_SCALE // (_SQUARED_UNIT * WEIGHT_UNIT)

    def _prior(self, index: i64) -> i64:
        return i64(self._weights[PRIORS * WIDTH + index])

    def _pool(self, blocks: vec[i16]) -> None:
        units, sums, pooled = self._units, self._sums, self._pooled
        up = (self._across & 15) * WIDTH
        end = (self._across * self._across & _BLOCK_MASK) * WIDTH
        assert len(blocks) == _GRID
        assert len(units) == _GRID
        assert len(sums) == _GRID
        assert len(pooled) == WIDTH
        for at in range(end):
            unit = blocks[at] + blocks[at + WIDTH] + blocks[at + up] + blocks[at + up + WIDTH] >> FINE_BITS
            if unit < 0:
                unit = 0
            if unit > UNIT:
                unit = UNIT
            units[at] = unit * unit + 64 >> 7
        for at in range(end):
            # Four running sums, so that no addition waits for the one before.
            sums[at + _LAG] = sums[at] + units[at]
        for at in range(i64(WIDTH)):
            last = end + at
            pooled[at] = sums[last] + sums[last + WIDTH] + sums[last + 2 * WIDTH] + sums[last + 3 * WIDTH]

    def _value(self) -> i64:
        weights, pooled, hidden = self._weights, self._pooled, self._hidden
        for row in range(i64(WIDTH)):
            total = i64(weights[HIDDEN_BIASES * WIDTH + row]) * _POOLED_UNIT + _dot(
                pooled, weights, HIDDEN + row
            )
            unit = max(0, min(total * (UNIT * 2**32 // (_POOLED_UNIT * WEIGHT_UNIT)) >> 32, i64(UNIT)))
            hidden[row] = i16(unit * unit + 64 >> 7)
        total = 8 * _dot(hidden, weights, OUTPUT) + _dot(pooled, weights, OUTPUT + 1)
        return total * _VALUE_SCALE // (_POOLED_UNIT * WEIGHT_UNIT)


def _dot(units: vec[i16], weights: vec[i16], row: i64) -> i64:
    start = _start(row)
    assert len(units) == WIDTH
    assert len(weights) == _TABLE
    total: i32 = 0
    for at in range(i64(WIDTH)):
        unit: i32 = int(units[at])
        weight: i32 = int(weights[start + at])
        total += unit * weight
    return i64(total)
