"""The plain evaluation of the first four levels: a score for each shape on the board."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from . import shapes
from .arrays import zeros
from .board import WIN, Position
from .geometry import CELLS, MARGIN, column_of, line_of, row_of, shift_of
from .patterns import KNOWN_LINES, PATTERN_BITS, SHAPE

# Each shape's score and its number of stones.
SCORES: Final = {
    shapes.FIVE_IN_A_ROW: (WIN, 5),
    shapes.OPEN_FOUR: (10_000, 4),
    shapes.CLOSED_FOUR: (1_000, 4),
    shapes.WIDE_THREE: (500, 3),
    shapes.OPEN_THREE: (500, 3),
    shapes.CLOSED_THREE: (100, 3),
    shapes.WIDEST_TWO: (50, 2),
    shapes.WIDE_TWO: (50, 2),
    shapes.OPEN_TWO: (50, 2),
}
# Every stone scores its share of the best shape that it is in, counted in thirds to keep it whole.
THIRDS: Final = vec[i64]([3 * SCORES[s][0] // SCORES[s][1] if s in SCORES else 0 for s in range(SHAPE + 1)])

CENTRE_BONUS: Final = 7  # less one for each step away


@final
class Scores:
    def __init__(self, position: Position) -> None:
        self.position: Final = position
        self._known: Final = position.windows.line_scores
        # For each side and point: its four lines as they were when last asked about, then their gains.
        self._gains: Final = zeros(16 * CELLS)

    def total(self) -> i64:
        """The whole board's score, for the side to move."""
        position = self.position
        total: i64 = 0
        for line in position.lines:
            total += self._score(line)
        for cell in position.cells:
            stone = position.lines[line_of(cell, 0)] >> shift_of(cell, 0) & 3
            if stone:
                total += self._centre(cell) if stone == 1 else -self._centre(cell)
        return -total if position.side else total

    def gain(self, side: i64, cell: i64) -> i64:
        """What a stone would add to its side's total, by the shapes that it makes and spoils."""
        gains = self._gains
        gain: i64 = 0
        for direction in range(i64(4)):
            line, slot = self.position.lines[line_of(cell, direction)], 8 * (side * CELLS + cell) + direction
            if gains[slot] != line:
                gains[slot] = line
                gains[slot + 4] = self._score(line | (side + 1) << shift_of(cell, direction)) - self._score(
                    line
                )
            gain += gains[slot + 4]
        return (-gain if side else gain) + self._centre(cell)

    def _centre(self, cell: i64) -> i64:
        last = self.position.size - 1
        across, up = 2 * column_of(cell) - last, 2 * row_of(cell) - last
        steps = max(abs(across), abs(up)) >> 1
        return CENTRE_BONUS - min(steps, i64(CENTRE_BONUS))

    def _score(self, line: i64) -> i64:
        """A line's score for the first side."""
        slot = 2 * (line % KNOWN_LINES)
        if self._known[slot] != line:
            self._known[slot + 1] = self._measure(line)
            self._known[slot] = line
        return self._known[slot + 1]

    def _measure(self, line: i64) -> i64:
        first: i64 = 0
        second: i64 = 0
        for place in range(MARGIN, MARGIN + self.position.size):
            stone = line >> 2 * place & 3
            if stone == 1:
                first += THIRDS[self.position.windows.shapes(line, 2 * place) & SHAPE]
            elif stone == 2:
                second += THIRDS[self.position.windows.shapes(line, 2 * place) >> PATTERN_BITS]
        return first // 3 - second // 3
