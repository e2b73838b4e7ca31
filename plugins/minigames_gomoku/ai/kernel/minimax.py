"""The first four levels' search: alpha-beta to a fixed depth, over every point near a stone."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .arrays import zeros
from .board import INFINITY, PROVED, Position
from .clock import Clock
from .geometry import CELLS, NOWHERE, STRIDE
from .scores import Scores
from .shapes import DOUBLE_FOUR, FIVE, FOUR
from .table import Table, move_of, score_of, settles
from .tree import HASH_MOVE_PRIORITY, MAX_PLY, Tree

LARGEST_EVALUATION: Final = PROVED // 2  # an evaluation must stay below the scores of proved wins
KILLER: Final = 400  # what a move's order gains for having refuted a sibling


@final
class Minimax(Tree):
    def __init__(self, position: Position, clock: Clock, table: Table, radius: i64) -> None:
        super().__init__(position, clock, table)
        self.scores: Final = Scores(position)
        self._radius = radius
        self._total = self.scores.total()
        self._killers: Final = vec[i64]([NOWHERE] * MAX_PLY)
        # The points near a stone, as a stack that grows and shrinks with the line being searched.
        self._near: Final = zeros(position.area)
        self._is_near: Final = zeros(CELLS)
        self._near_count: i64 = 0
        for cell in position.cells:
            if not position.is_empty(cell):
                self._widen(cell)

    def priority(self, cell: i64) -> i64:
        return self.scores.gain(self.position.side, cell)

    def score_root(self, cell: i64, rank: i64, depth: i64, floor: i64) -> i64:
        return self._try(cell, rank, depth, floor, INFINITY, self._total)

    def _try(self, cell: i64, rank: i64, depth: i64, alpha: i64, beta: i64, total: i64) -> i64:
        """A move's score. After the first, a null window shows more cheaply that a move is no better."""
        position = self.position
        total += self.scores.gain(position.side, cell)
        if depth == 1 and self._is_calm() and position.threat(position.side, cell) < FOUR:
            self.clock.tick()
            return max(-LARGEST_EVALUATION, min(total, LARGEST_EVALUATION))
        near_count = self._near_count
        position.play(cell)
        if depth > 1:
            self._widen(cell)
        narrow = rank > 0 and depth > 1 and beta > alpha + 1
        score = -self._search(depth - 1, -alpha - 1 if narrow else -beta, -alpha, -total)
        if narrow and alpha < score < beta:
            score = -self._search(depth - 1, -beta, -alpha, -total)
        while self._near_count > near_count:
            self._near_count -= 1
            self._is_near[self._near[self._near_count]] = 0
        position.undo()
        return score

    def _search(self, depth: i64, alpha: i64, beta: i64, total: i64) -> i64:
        """The score for the side to move, whose shapes now add up to `total`."""
        position = self.position
        side, other = position.side, 1 - position.side
        self.clock.tick()
        if position.can_make(side, FIVE):
            return position.win_in(1)
        if position.can_make(other, FIVE):
            # Blocked even past the last ply, or a four would score though it comes to nothing.
            block = position.find(other, FIVE)
            if position.is_forbidden(side, block):
                return -position.win_in(2)
            return self._try(block, 0, depth, alpha, beta, total)
        if position.can_make(side, DOUBLE_FOUR):
            return position.win_in(3)
        if position.stones == position.area:
            return 0
        if depth <= 0:
            return max(-LARGEST_EVALUATION, min(total, LARGEST_EVALUATION))
        entry = self.table.probe(position.key)
        if settles(entry, depth, alpha, beta):
            return score_of(entry)

        start = position.ply * position.area
        threatened = position.can_make(other, DOUBLE_FOUR)
        end = self.drop_forbidden(start, self.add_defences(start) if threatened else self._add_near(start))
        if end == start and not threatened:
            return 0
        best, best_move = -position.win_in(4), move_of(entry)
        kept, is_calm = start, depth == 1 and self._is_calm()
        for index in range(start, end):
            cell = self.moves[index]
            order = self.scores.gain(side, cell)
            leaf = total + order
            # On the last ply a move that is no four scores at most `leaf`, and exactly that in a calm position.
            is_bounded = depth == 1 and (leaf <= alpha or (is_calm and leaf >= beta))
            if (
                is_bounded
                and -LARGEST_EVALUATION < leaf < LARGEST_EVALUATION
                and position.threat(side, cell) < FOUR
            ):
                if leaf >= beta:
                    self.table.store(position.key, depth, cell, leaf, alpha, beta)
                    return leaf
                best = max(best, leaf)
                continue
            if cell == best_move:
                order = HASH_MOVE_PRIORITY
            elif cell == self._killers[position.ply]:
                order += KILLER
            self.moves[kept] = order << 10 | cell
            kept += 1
        for index in range(start, kept):
            cell = self.pick(index, kept)
            score = self._try(cell, index - start, depth, max(alpha, best), beta, total)
            if score > best:
                best, best_move = score, cell
                if score >= beta:
                    self._killers[position.ply] = cell
                    break
        self.table.store(position.key, depth, best_move, best, alpha, beta)
        return best

    def _is_calm(self) -> bool:
        """Whether a move that makes no four is worth just its shapes on the last ply, and so need not be played."""
        position = self.position
        forcing = position.can_make(0, DOUBLE_FOUR) or position.can_make(1, DOUBLE_FOUR)
        return not forcing and not position.has_fouls and position.stones + 1 < position.area

    def _add_near(self, end: i64) -> i64:
        for index in range(self._near_count):
            if self.position.is_empty(self._near[index]):
                self.moves[end] = self._near[index]
                end += 1
        return end

    def _widen(self, stone: i64) -> None:
        for up in range(-self._radius, self._radius + 1):
            for across in range(-self._radius, self._radius + 1):
                cell = stone + up * STRIDE + across
                if not self._is_near[cell] and self.position.is_empty(cell):
                    self._is_near[cell] = 1
                    self._near[self._near_count] = cell
                    self._near_count += 1
