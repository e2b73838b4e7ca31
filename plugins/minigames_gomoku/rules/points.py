"""A board's points as a string, with one of `.XO` for each, row by row from the bottom."""

from functools import cache

from minigames import cell_name

EMPTY = "."
STONES = "XO"
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


@cache
def point_names(size: int) -> tuple[str, ...]:
    """The name of each point, by its index."""
    return tuple(cell_name(column, row) for row in range(size) for column in range(size))


@cache
def point_indices(size: int) -> dict[str, int]:
    return {name: index for index, name in enumerate(point_names(size))}


def with_stone(points: str, index: int, colour: int) -> str:
    return points[:index] + STONES[colour] + points[index + 1 :]
