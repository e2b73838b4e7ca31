"""Moves that push every piece on a square board one way."""

from collections.abc import Callable
from functools import lru_cache

from .boards import Board
from .kernel.pieces import Pieces

MOST_LINES = 1 << 15
"""It caps the memory of each line's cache."""


class Slides:
    """The moves `left`, `right`, `up` and `down`, from what happens to one row or column.

    `slide(line)` gets the line's `Pieces.codes`, starting at the edge that they move towards. It returns the codes
    afterwards, of which empty cells at the end may be left out, and the points that it scores.
    """

    def __init__(self, board: Board, slide: Callable[[bytes], tuple[bytes, int]]) -> None:
        rows = [[board.cells.index(cell) for cell in row] for row in board.rows]
        columns = [list(column) for column in zip(*rows, strict=True)]
        lines = {"left": rows, "right": [row[::-1] for row in rows]}
        lines |= {"up": columns, "down": [column[::-1] for column in columns]}
        self._size = len(board.cells)
        self._ways = [
            (name, [_Line(cells, slide, self._size) for cells in way]) for name, way in lines.items()
        ]
        self._of = lru_cache(maxsize=256)(self._all)

    def of(self, pieces: Pieces) -> dict[str, tuple[bytes, int]]:
        """Each move that changes the board, with the codes after it and its points."""
        return self._of(pieces)

    def _all(self, pieces: Pieces) -> dict[str, tuple[bytes, int]]:
        moves, codes, size = {}, pieces.codes(), self._size
        board = (1 << 8 * size) - 1
        for name, lines in self._ways:
            total = 0
            for line in lines:
                total += line[codes[line.cells]]
            if (after := (total & board).to_bytes(size, "little")) != codes:
                moves[name] = after, total >> 8 * size
        return moves


class _Line(dict[bytes, int]):
    """What a line's codes become, as one number: a byte for each cell of the board, and the points above those.

    The sum of the lines' numbers is then the whole move.
    """

    def __init__(self, cells: list[int], slide: Callable[[bytes], tuple[bytes, int]], size: int) -> None:
        step = cells[1] - cells[0] if cells[1:] else 1
        self.cells = slice(cells[0], cells[-1] + step if cells[-1] + step >= 0 else None, step)
        self._numbers, self._slide, self._size = cells, slide, size

    def __missing__(self, line: bytes) -> int:
        if len(self) >= MOST_LINES:
            self.clear()
        after, points = self._slide(line)
        codes = sum(code << 8 * cell for cell, code in zip(self._numbers, after, strict=False))
        self[line] = result = codes + (points << 8 * self._size)
        return result
