"""Blows, bombs and gravity, which ignore both axes."""

from collections.abc import Iterable
from functools import cache

from ..board import BOMBS, EMPTY, WALL
from .axes import ORTHOGONAL, neighbours


def beside(size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, those next to it as explosions count them."""
    return neighbours("orthogonal4", size)


@cache
def rays(size: int) -> tuple[tuple[tuple[int, ...], ...], ...]:
    """For each cell, the cells out to the edge in each of the four directions."""
    return tuple(
        tuple(
            tuple(
                (row + dy * step) * size + column + dx * step
                for step in range(1, size)
                if 0 <= column + dx * step < size and 0 <= row + dy * step < size
            )
            for dx, dy in ORTHOGONAL
        )
        for row in range(size)
        for column in range(size)
    )


def blast(cells: list[str], size: int, bombs: Iterable[int]) -> list[int]:
    """The cells that these bombs empty. They go off together, so a wall stops every ray that meets it."""
    hit = []
    for bomb in bombs:
        hit.append(bomb)
        for ray in rays(size)[bomb]:
            for index in ray:
                hit.append(index)
                if cells[index] == WALL:
                    break
    return hit


def fall(cells: list[str], size: int) -> None:
    """Let everything fall down its column, but for bombs and walls."""
    for column in range(size):
        floor = column
        for index in range(column, len(cells), size):
            held = cells[index]
            if held == WALL or held in BOMBS:
                floor = index + size
            elif held != EMPTY:
                cells[index], cells[floor] = EMPTY, held
                floor += size
