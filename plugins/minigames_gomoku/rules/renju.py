"""Renju's forbidden points. They bind only Black, who moves first and whose stones are X."""

from collections.abc import Iterator
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from .points import DIRECTIONS, EMPTY, STONES, with_stone

OVERLINE = "six or more in a row"
DOUBLE_FOUR = "two fours"
DOUBLE_THREE = "two open threes"

BLACK = STONES[0]
OFF_THE_BOARD = "#"
REACH = 5
"""A five reaches four points from a stone, and the next point decides whether it is an overline."""


class _Row(NamedTuple):
    """What a black stone makes along one line."""

    length: int
    fours: int = 0
    straight_four_at: tuple[int, ...] = ()
    """The distances to the points at which one more stone makes a four with two ways to exactly five."""


def foul_at(points: str, size: int, index: int) -> str:
    """What forbids Black an empty point, or nothing if it is allowed."""
    rows = _rows(points, size, index)
    if _makes_five(rows):
        return ""
    if any(row.length > 5 for row in rows):
        return OVERLINE
    if sum(row.fours for row in rows) > 1:
        return DOUBLE_FOUR
    if sum(bool(row.straight_four_at) for row in rows) < 2:
        return ""
    after = with_stone(points, index, 0)
    open_threes = sum(
        any(_extends_three(after, size, index + away * (dy * size + dx)) for away in row.straight_four_at)
        for row, (dx, dy) in zip(rows, DIRECTIONS, strict=True)
    )
    return DOUBLE_THREE if open_threes > 1 else ""


@lru_cache(maxsize=256)
def forbidden_points(points: str, size: int) -> dict[int, str]:
    """The foul at each forbidden point, by its index."""
    return {index: foul for index in _empty(points) if (foul := foul_at(points, size, index))}


def has_allowed_point(points: str, size: int) -> bool:
    return any(not foul_at(points, size, index) for index in _empty(points))


def white_has_room(points: str, size: int) -> bool:
    """Whether some five points in a row are free of black stones."""
    padded = points + OFF_THE_BOARD
    fives = (line(padded)[REACH:-1] for lines in _lines(size) for line in lines)
    return any(BLACK not in five and OFF_THE_BOARD not in five for five in fives)


def _empty(points: str) -> Iterator[int]:
    return (index for index, point in enumerate(points) if point == EMPTY)


def _extends_three(points: str, size: int, index: int) -> bool:
    """As in the international rules, a stone that makes five on another line does not count as making a four."""
    return not _makes_five(_rows(points, size, index)) and not foul_at(points, size, index)


def _makes_five(rows: list[_Row]) -> bool:
    return any(row.length == 5 for row in rows)


def _rows(points: str, size: int, index: int) -> list[_Row]:
    padded = points + OFF_THE_BOARD
    return [_row("".join(line(padded))) for line in _lines(size)[index]]


@cache
def _lines(size: int) -> list[list["itemgetter[Any]"]]:
    """For each point and direction, a getter of the points within reach. Those off the board have index -1."""

    def line(column: int, row: int, dx: int, dy: int) -> "itemgetter[Any]":
        places = ((column + away * dx, row + away * dy) for away in range(-REACH, REACH + 1))
        return itemgetter(*(y * size + x if 0 <= x < size and 0 <= y < size else -1 for x, y in places))

    return [[line(index % size, index // size, *step) for step in DIRECTIONS] for index in range(size**2)]


@lru_cache(maxsize=1 << 14)
def _row(line: str) -> _Row:
    """What a black stone in the middle of `line` makes."""
    line = with_stone(line, REACH, 0)
    if line.count(BLACK) < 3 or _length(line) >= 5:
        return _Row(_length(line))
    if fives := _fives(line):
        return _Row(_length(line), fours=1 if _is_straight_four(fives) else len(fives))
    extensions = (index for index in _empty(line) if _is_straight_four(_fives(with_stone(line, index, 0))))
    return _Row(_length(line), straight_four_at=tuple(index - REACH for index in extensions))


def _length(line: str) -> int:
    """Of the unbroken black row through the middle."""
    return len(line) - len(line[:REACH].rstrip(BLACK)) - len(line[REACH:].lstrip(BLACK))


def _fives(line: str) -> list[int]:
    """The points that make exactly five through the middle."""
    return [
        index for index in _empty(line) if 0 < index < 2 * REACH and _length(with_stone(line, index, 0)) == 5
    ]


def _is_straight_four(fives: list[int]) -> bool:
    """Two ways to five are one four only if they are the two ends of the same four stones."""
    return len(fives) == 2 and fives[1] - fives[0] == 5
