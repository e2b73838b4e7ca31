"""The principal variation, kept in a triangular table."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .board import NO_MOVE

MAX_PLY: Final = 100


@final
class Lines:
    """Row `ply` holds the best line from that ply, ended by NO_MOVE."""

    def __init__(self) -> None:
        self._rows = vec[i64](memoryview(bytes(8 * MAX_PLY * MAX_PLY)).cast("q"))

    def clear(self, ply: i64) -> None:
        self._rows[ply * MAX_PLY] = NO_MOVE

    def extend(self, ply: i64, move: i64) -> None:
        """The line from `ply` becomes this move, followed by the line from the next ply."""
        rows, place = self._rows, ply * MAX_PLY
        rows[place] = move
        while move != NO_MOVE:
            move = rows[place + MAX_PLY]
            place += 1
            rows[place] = move

    def from_root(self) -> list[int]:
        line = [int(move) for move in self._rows[:MAX_PLY]]
        return line[: line.index(NO_MOVE)]
