"""Picks the few moves worth searching, out of about a hundred, by a quick estimate of what each gains."""

from typing import Final, final

from mypy_extensions import i64

from .board import (
    ACTION_SHIFT,
    BLOW,
    DETONATE,
    DROP,
    EMPTY,
    EXPOSURE_MASK,
    FIRST_BOMB,
    GRAY,
    KIND_SHIFT,
    MAX_PLIES,
    PLANT,
    zeros,
)
from .evaluation import Evaluation

ROOM: Final = 64
"""The most candidates that one ply can hold."""


@final
class Candidates:
    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation: Final = evaluation
        self.board: Final = evaluation.board
        self.moves: Final = zeros(MAX_PLIES * ROOM)
        self.guesses: Final = zeros(MAX_PLIES * ROOM)
        self._end: i64 = 0
        area = self.board.setup.area
        # For each cell, what the mover gains if it is infected, exposed to one more empty cell, or emptied.
        self._infected: Final = zeros(area)
        self._exposed: Final = zeros(area)
        self._emptied: Final = zeros(area)
        # For each row, then each column, the mover's stake in its cells.
        self._stakes: Final = zeros(2 * self.board.setup.size)

    def choose(self, ply: i64, placements: i64, others: i64) -> i64:
        """Put the best of both sorts in `moves` from `ply * ROOM`, best first, and return where they end.

        The position must just have been estimated.
        """
        odds_offset = self.evaluation.odds_offset()
        self._weigh_cells(odds_offset)
        first = self._end = ply * ROOM
        self._offer_placements(first, placements, odds_offset)
        middle = self._end
        if others:
            self._offer_others(middle, others)
        for at in range(middle, self._end):
            self._insert_sorted(first, at, self.moves[at], self.guesses[at])
        return self._end

    def _weigh_cells(self, odds_offset: i64) -> None:
        size, statuses, line_values = self.board.setup.size, self.board.status, self.evaluation.line_values
        stakes, gains = self.evaluation.odds.stakes, self.evaluation.odds.gains
        infected, exposed, lines = self._infected, self._exposed, self._stakes
        for line in range(2 * size):
            lines[line] = 0
        for row in range(size):
            for column in range(size):
                cell = row * size + column
                status = statuses[cell]
                gain, stake = gains[odds_offset + status], stakes[odds_offset + status]
                if status & EXPOSURE_MASK <= 2:  # about to be settled, for or against its lines
                    gain += (abs(line_values[row]) + abs(line_values[size + column])) >> 2
                infected[cell] = gain
                exposed[cell] = stakes[odds_offset + status + 1] - stake
                lines[row] += stake
                lines[size + column] += stake

    def _offer_placements(self, first: i64, limit: i64, odds_offset: i64) -> None:
        """Offer each empty cell, and on the same pass weigh the emptying of each other cell."""
        board = self.board
        starts, neighbours = board.setup.neighbours.starts, board.setup.neighbours.cells
        stakes, gains = self.evaluation.odds.stakes, self.evaluation.odds.gains
        infected, exposed, emptied = self._infected, self._exposed, self._emptied
        for cell in range(board.setup.area):
            status = board.status[cell]
            around: i64 = 0
            if status >> KIND_SHIFT == EMPTY:
                for at in range(starts[cell], starts[cell + 1]):
                    around += infected[neighbours[at]]
                claimed = board.mover << KIND_SHIFT | status & EXPOSURE_MASK
                own = (
                    stakes[odds_offset + claimed]
                    - stakes[odds_offset + status]
                    + infected[cell]
                    - gains[odds_offset + status]
                )
                self._offer(first, limit, cell, own + around)
                emptied[cell] = 0
            else:
                for at in range(starts[cell], starts[cell + 1]):
                    around += exposed[neighbours[at]]
                # Halved, as the cells of one explosion share most of their neighbours.
                emptied[cell] = (around >> 1) - stakes[odds_offset + status]

    def _offer_others(self, first: i64, limit: i64) -> None:
        board, emptied = self.board, self._emptied
        size, mover, ready = board.setup.size, board.mover, board.has_bomb_ready()
        starts, beside = board.setup.beside.starts, board.setup.beside.cells
        may_spend = not board.has_used_ration()
        if not may_spend and not board.counts[FIRST_BOMB + mover]:
            return
        all_lines: i64 = 0
        for line_value in self.evaluation.line_values:
            all_lines += line_value
        dropped: i64 = 0
        for row in range(size):
            rows_near = self._lines_near(row, 0)
            for column in range(size):
                cell = row * size + column
                kind = board.kind(cell)
                if kind == mover and may_spend:
                    guess = emptied[cell] - rows_near - self._lines_near(column, size)
                    for at in range(starts[cell], starts[cell + 1]):
                        guess += emptied[beside[at]]
                    self._offer(first, limit, BLOW << ACTION_SHIFT | cell, guess)
                elif kind == GRAY:
                    dropped += emptied[cell]
                elif (kind == FIRST_BOMB + mover or (kind == EMPTY and ready)) and board.is_by_opponent(cell):
                    blasted = -self._stakes[row] - self._stakes[size + column] - 2 * all_lines
                    if kind == EMPTY:
                        self._offer(first, limit, PLANT << ACTION_SHIFT | cell, blasted >> 1)
                    else:
                        self._offer(first, limit, DETONATE << ACTION_SHIFT | cell, blasted)
        if board.counts[GRAY] and may_spend:
            self._offer(first, limit, DROP << ACTION_SHIFT, dropped)

    def _lines_near(self, line: i64, offset: i64) -> i64:
        """The prospects of a row or column and of those on either side, all of which a blow breaks."""
        line_values = self.evaluation.line_values
        total = line_values[offset + line]
        if line > 0:
            total += line_values[offset + line - 1]
        if line + 1 < self.board.setup.size:
            total += line_values[offset + line + 1]
        return total

    def _offer(self, first: i64, limit: i64, move: i64, guess: i64) -> None:
        """Keep `move` if it is among the best `limit` of those from `first` on."""
        if self._end - first < limit:
            self._end += 1
        elif guess <= self.guesses[self._end - 1]:
            return
        self._insert_sorted(first, self._end - 1, move, guess)

    def _insert_sorted(self, first: i64, at: i64, move: i64, guess: i64) -> None:
        """Put `move` at `at`, or as far before it as its guess deserves."""
        while at > first and self.guesses[at - 1] < guess:
            self.moves[at] = self.moves[at - 1]
            self.guesses[at] = self.guesses[at - 1]
            at -= 1
        self.moves[at] = move
        self.guesses[at] = guess
