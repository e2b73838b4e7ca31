"""Puzzles from a file."""

import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from .challenges import Challenge


def read_puzzles(path: str | PathLike[str]) -> Iterator[Challenge]:
    """The puzzles of a pack, for `minigames_discover` to return. Each line is a JSON object of `Challenge` fields."""
    with open(path, encoding="utf-8-sig", errors="surrogateescape") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                fields = json.loads(
                    line.encode(errors="surrogateescape")
                )  # a bad byte is refused with its line
                puzzle = Challenge(**{"challenger": "Puzzle", "series": "puzzles", **fields})
            except (TypeError, ValueError, RecursionError) as error:
                raise ValueError(f"line {number} of {Path(path).name} is not a puzzle: {error}") from None
            yield puzzle
