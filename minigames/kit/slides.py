"""Moves that push every piece on a square board one way."""

from collections.abc import Callable
from functools import lru_cache

from .boards import Board
from .kernel.pieces import Pieces
from .kernel.slider import Slider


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
        self._of = lru_cache(maxsize=256)(Slider(lines, slide).moves)

    def of(self, pieces: Pieces) -> dict[str, tuple[bytes, int]]:
        """Each move that changes the board, with the codes after it and its points."""
        return self._of(pieces)
