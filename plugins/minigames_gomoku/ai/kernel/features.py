"""What the network is told about a position. Training reads its samples through the same functions."""

from array import array
from itertools import combinations_with_replacement
from typing import Final

from librt.vecs import vec
from mypy_extensions import i16, i64

from .arrays import zeros
from .board import Position
from .geometry import CELLS, column_of, direction_between, distance_between, row_of
from .patterns import PATTERN, patterns_of
from .shapes import CLOSED_TWO, DEAD, OPEN_FOUR

KINDS: Final = list(combinations_with_replacement(range(DEAD, OPEN_FOUR + 1), 4))
"""A point's kind for one side is the four shapes that a stone would make there, in any order."""
BLANK: Final = 0
"""The kind of a point that is taken, or that makes no two."""

# A rough kind keeps only the two best shapes, and does not tell wide shapes from narrow ones.
_ROUGH_SHAPES: Final = [0, 0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 5, 6]
ROUGH_KINDS: Final = 28
KIND_BITS: Final = 11
KIND: Final = (1 << KIND_BITS) - 1

RECENT_MOVES: Final = 4
_IN_LINE: Final = 256
_DISTANCES: Final = 16
RELATIONS: Final = _IN_LINE + _DISTANCES
"""The ways in which a point can stand to one recent move."""


def _kinds_by_pattern() -> vec[i16]:
    kinds = array("H", [BLANK]) * (PATTERN + 1)
    for number, shapes in enumerate(KINDS):
        if shapes[3] >= CLOSED_TWO:
            best, second = _ROUGH_SHAPES[shapes[3]], _ROUGH_SHAPES[shapes[2]]
            for pattern in patterns_of(shapes[0], shapes[1], shapes[2], shapes[3]):
                kinds[pattern] = (best * (best + 1) // 2 + second) << KIND_BITS | number
    return vec[i16](array("h", kinds.tobytes()))


KINDS_BY_PATTERN: Final = _kinds_by_pattern()


def kinds_of(pattern: i64) -> i64:
    """The pattern's kind, and above it the rough kind."""
    return i64(KINDS_BY_PATTERN[pattern & PATTERN]) & PATTERN


def relation(position: Position, cell: i64, move: i64) -> i64:
    """The shapes that both sides make at `cell` on its line with `move`, or else how far apart they are."""
    direction = direction_between(cell, move)
    if direction < 0:
        return _IN_LINE + (min(distance_between(cell, move), _DISTANCES - 1) if move else 0)
    side = position.side
    return position.shape(side, cell, direction) << 4 | position.shape(1 - side, cell, direction)


def blocks_across(size: i64) -> i64:
    """The blocks of two by two points in a row of them, with one empty block as a border."""
    return (size + 1) // 2 + 1


def block_numbers(position: Position) -> vec[i64]:
    """Each cell's block. The first row of blocks is a border too."""
    across = blocks_across(position.size)
    blocks = zeros(CELLS)
    for cell in position.cells:
        blocks[cell] = (row_of(cell) // 2 + 1) * across + column_of(cell) // 2 + 1
    return blocks
