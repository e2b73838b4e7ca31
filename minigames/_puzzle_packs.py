"""Puzzles from a file."""

import json
from collections.abc import Iterator
from os import PathLike

from ._progress import Challenge


def read_puzzles(path: str | PathLike[str]) -> Iterator[Challenge]:
    """The puzzles of a pack, for `minigames_discover` to return. Each line is a JSON object of `Challenge` fields."""
    with open(path, encoding="utf-8-sig") as lines:
        for line in filter(str.strip, lines):
            yield Challenge(**{"challenger": "Puzzle", "series": "puzzles", **json.loads(line)})
