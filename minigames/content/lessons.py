"""A short way to write a game's lessons."""

from collections.abc import Iterable
from typing import Any

from .challenges import Challenge


def lesson(
    id: str,
    title: str,
    text: str,
    solutions: Iterable[str],
    explanation: str,
    *,
    moves: str = "",
    **options: Any,
) -> Challenge:
    """A step of the series `lessons`, which begins after `moves` in a game with these options.

    In `moves` and in each solution, commas divide the moves: `"Nc7, Kd7, Nxa8"`.
    """
    return Challenge(
        id=id,
        series="lessons",
        challenger=title,
        text=text,
        options=options,
        moves=_split(moves),
        solutions=tuple(map(_split, solutions)),
        explanation=explanation,
    )


def _split(line: str) -> tuple[str, ...]:
    return tuple(move.strip() for move in line.split(",") if move.strip())
