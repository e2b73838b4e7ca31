"""Renju's test for a forbidden point. It needs only a position's lines, so trying a stone costs little."""

from librt.vecs import vec
from mypy_extensions import i64

from .geometry import STEPS, line_of, shift_of
from .patterns import SHAPE, Windows
from .shapes import CLOSED_FOUR, FIVE_IN_A_ROW, OPEN_FOUR, OPEN_THREE, TWO_FOURS


def is_foul(lines: vec[i64], windows: Windows, cell: i64) -> bool:
    """Whether an empty point is forbidden to the first side."""
    if _makes_five(lines, windows, cell):
        return False
    fours: i64 = 0
    threes: i64 = 0  # a bit for each direction
    for direction in range(i64(4)):
        shape = _shape(lines, windows, cell, direction)
        if shape >= TWO_FOURS:
            return True
        if shape >= CLOSED_FOUR:
            fours += 1
        elif shape >= OPEN_THREE:
            threes |= 1 << direction
    if fours > 1 or not threes & (threes - 1):
        return fours > 1
    open_threes: i64 = 0
    _toggle_stone(lines, cell)
    for direction in range(i64(4)):
        if threes >> direction & 1 and (
            _extends(lines, windows, cell, direction, 1) or _extends(lines, windows, cell, direction, -1)
        ):
            open_threes += 1
    _toggle_stone(lines, cell)
    return open_threes > 1


def _extends(lines: vec[i64], windows: Windows, cell: i64, direction: i64, way: i64) -> bool:
    """Whether the first point past the stones on one side of `cell` legally makes an open four of them."""
    line = lines[line_of(cell, direction)]
    while line >> shift_of(cell, direction) & 3 == 1:
        cell += way * STEPS[direction]
    return (
        line >> shift_of(cell, direction) & 3 == 0
        and _shape(lines, windows, cell, direction) == OPEN_FOUR
        and not _makes_five(lines, windows, cell)
        and not is_foul(lines, windows, cell)
    )


def _makes_five(lines: vec[i64], windows: Windows, cell: i64) -> bool:
    direction: i64 = 0
    while direction < 4 and _shape(lines, windows, cell, direction) != FIVE_IN_A_ROW:
        direction += 1
    return direction < 4


def _shape(lines: vec[i64], windows: Windows, cell: i64, direction: i64) -> i64:
    return windows.shapes(lines[line_of(cell, direction)], shift_of(cell, direction)) & SHAPE


def _toggle_stone(lines: vec[i64], cell: i64) -> None:
    stone: i64 = 1
    for direction in range(i64(4)):
        lines[line_of(cell, direction)] ^= stone << shift_of(cell, direction)
