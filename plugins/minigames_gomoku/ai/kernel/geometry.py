"""The kernel's cells, and the lines through them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# The board lies inside a margin as wide as a window's reach, so no step needs a range check.
MARGIN: Final = 5
STRIDE: Final = 32
CELLS: Final = 1024
NOWHERE: Final = 0
STEPS: Final = vec[i64]([1, STRIDE, STRIDE + 1, STRIDE - 1])


def cell_at(column: i64, row: i64) -> i64:
    return (row + MARGIN) * STRIDE + column + MARGIN


def column_of(cell: i64) -> i64:
    return cell % STRIDE - MARGIN


def row_of(cell: i64) -> i64:
    return cell // STRIDE - MARGIN


def distance_between(one: i64, other: i64) -> i64:
    """The distance between two cells, in king's moves."""
    return max(abs(column_of(one) - column_of(other)), abs(row_of(one) - row_of(other)))


def line_of(cell: i64, direction: i64) -> i64:
    """The index in `Position.lines` of a line through a cell."""
    column, row = cell & (STRIDE - 1), cell >> 5
    if direction == 0:
        return row
    if direction == 1:
        return STRIDE + column
    return 3 * STRIDE + column - row if direction == 2 else 4 * STRIDE + column + row


def shift_of(cell: i64, direction: i64) -> i64:
    """Where a cell's two bits are in that line."""
    return 2 * (cell >> 5 if direction else cell & (STRIDE - 1))


def _directions() -> vec[i64]:
    directions = vec[i64]([-1] * (2 * CELLS))
    for direction in range(i64(4)):
        for distance in range(1, 5):
            directions[CELLS + distance * STEPS[direction]] = direction
            directions[CELLS - distance * STEPS[direction]] = direction
    return directions


DIRECTIONS: Final = _directions()


def direction_between(one: i64, other: i64) -> i64:
    """The direction of a five that would hold both cells, or -1."""
    return DIRECTIONS[CELLS + one - other]
