"""The two axes. Adjacency says which cells a placement affects, and resolution what happens to each.

Nothing else knows either: the rules, the previews and the AI's tables all come from these functions.
"""

from functools import cache

from ..board import COLOURS, GRAY
from .options import Adjacency, Resolution

ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))
_OFFSETS = {"orthogonal4": ORTHOGONAL, "orthogonal_plus_diagonal8": ORTHOGONAL + DIAGONAL}


@cache
def neighbours(adjacency: Adjacency, size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that a placement there affects."""
    return tuple(
        tuple(
            (row + dy) * size + column + dx
            for dx, dy in _OFFSETS[adjacency]
            if 0 <= column + dx < size and 0 <= row + dy < size
        )
        for row in range(size)
        for column in range(size)
    )


def transition(resolution: Resolution, held: str, colour: str) -> str:
    """What an affected cell holds after `colour` is placed beside it."""
    if held == GRAY:
        return colour
    if held in COLOURS and held != colour:
        return GRAY if resolution == "neutral_intermediary" else colour
    return held


def has_gray(resolution: Resolution) -> bool:
    """Whether gray cells can exist."""
    return transition(resolution, COLOURS[1], COLOURS[0]) == GRAY
