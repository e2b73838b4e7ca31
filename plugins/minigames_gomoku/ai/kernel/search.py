"""Grandmaster's selective search.

It skips and shortens unpromising moves, but only once some move is known not to lose. A side is
lost only when every legal move has been searched or shown to be no answer to a threat, so a score
beyond PROVED is a proof.
"""

from math import log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .board import INFINITY, PROVED, TAKEN, Position
from .clock import Clock
from .geometry import CELLS, NOWHERE
from .network import Network
from .ordering import UNLIKELY, Ordering, static_priority
from .quick import evident_win, quick_win
from .shapes import DOUBLE_FOUR, FIVE, FOUR, FOUR_THREE
from .table import Table, depth_of, entry_of, move_of, score_of, settles
from .threats import block_of, spoils_four_three, winning_four_three
from .tree import MAX_PLY, Tree

PLY: Final = 16  # depths are counted in fractions of a ply
DEFENCE_DEPTH: Final = PLY // 2  # the depth that answering a threat uses; blocking a four uses none
LARGEST_EVALUATION: Final = 20_000  # an evaluation must stay below the scores of proved wins
ASPIRATION: Final = 60
# Halving this margin, or pruning sooner or later, makes no measurable difference to strength.
FUTILITY_MARGIN: Final = 100  # how far the evaluation may move in a ply

# How far a move's priority may fall short of the best before it is skipped, or searched a ply less.
PRUNING_MARGIN: Final = 300
PRUNING_MARGIN_A_PLY: Final = 50
REDUCTION_MARGIN: Final = 200

SHARED_DEPTH: Final = 2 * PLY  # shallower results are not worth the time that it takes to share them

TWOS: Final = 0xCCCC_CCCC  # shapes are numbered so that these bits of a code mark a two or better
LOGS: Final = vec[i64]([round(PLY * log(max(number, 1))) for number in range(CELLS)])


@final
class Search(Tree):
    def __init__(self, position: Position, clock: Clock, table: Table, network: Network | None) -> None:
        super().__init__(position, clock, table)
        # The cell, rank and shortfall of each move that was put off because another process was searching it.
        self._deferred: Final[list[tuple[i64, i64, i64]]] = []
        self._network: Final = network
        self._ordering: Final = Ordering(position, self.moves, network)

    def priority(self, cell: i64) -> i64:
        return static_priority(self.position, cell)

    def consider(self, biases: dict[int, int]) -> None:
        start = self.position.ply * self.position.area
        for index, cell in enumerate(biases):
            self.moves[start + index] = cell
        self._ordering.rank(start, start + len(biases), NOWHERE)
        self.biases = biases
        self.roots = [self.pick(index, start + len(biases)) for index in range(start, start + len(biases))]

    def likely_moves(self) -> list[int]:
        """The moves that the network would be asked to rank here, in their plain order."""
        start = self.position.ply * self.position.area
        end = self._add_answers(start)
        end = self._add_points(start, True) if end < 0 else end
        least = self._ordering.rank_plainly(start, end) - UNLIKELY
        ranked = sorted([int(move) for move in self.moves[start:end] if move >> 10 >= least], reverse=True)
        return [move % CELLS for move in ranked]

    def score_root(self, cell: i64, rank: i64, depth: i64, floor: i64) -> i64:
        self.position.play(cell)
        depth = (depth - 1) * PLY
        reduction = _reduction(depth, rank) - PLY
        score = self._probe(depth, reduction, floor, INFINITY) if rank else self._aspiration_search(depth)
        self.position.undo()
        return score

    def score_position(self, depth: i64) -> i64:
        """The exact score for the side to move, looked for first near `score`."""
        self.score = -self.score
        self.score = -self._aspiration_search(depth * PLY)
        return self.score

    def winning_move(self) -> i64:
        """The next move of a win that has been proved for the side to move."""
        depth: i64 = 0
        while True:
            entry = self.table.probe(self.position.key)
            if move_of(entry) and settles(entry, 0, PROVED - 1, PROVED) and score_of(entry) >= PROVED:
                return move_of(entry)
            depth += PLY
            self._search_moves(depth, PROVED - 1, PROVED, move_of(entry))

    def best_defence(self) -> i64:
        """The move that holds out longest, as far as is known, in a position that is lost."""
        position = self.position
        if not move_of(self.table.probe(position.key)):
            self._search_moves(PLY, -INFINITY, INFINITY, NOWHERE)
        # Against two open threes there is no answer to search.
        return move_of(self.table.probe(position.key)) or position.find(1 - position.side, DOUBLE_FOUR)

    def _aspiration_search(self, depth: i64) -> i64:
        """The last move's exact score, looked for first near the previous iteration's."""
        width: i64 = ASPIRATION if depth > 2 * PLY else 2 * INFINITY
        guess = self.score
        while True:
            alpha, beta = max(guess - width, -INFINITY), min(guess + width, INFINITY)
            guess = -self._search(depth, -beta, -alpha)
            if alpha < guess < beta:
                return guess
            width *= 2

    def _probe(self, depth: i64, reduction: i64, alpha: i64, beta: i64) -> i64:
        """The last move's score, searched ever more fully while it seems to beat `alpha`."""
        if reduction > 0 and depth > 0:
            score = -self._search(depth - reduction, -alpha - 1, -alpha)
            if score <= alpha:
                return score
        score = -self._search(depth, -alpha - 1, -alpha)
        return -self._search(depth, -beta, -alpha) if alpha < score < beta else score

    def _search(self, depth: i64, alpha: i64, beta: i64) -> i64:
        position = self.position
        side, other = position.side, 1 - position.side
        self.clock.tick()
        if position.can_make(side, FIVE):
            return position.win_in(1)
        if position.can_make(other, FIVE):
            block = position.find(other, FIVE)
            if position.count(other, FIVE) > 1 or position.is_forbidden(side, block):
                return -position.win_in(2)
            position.play(block)
            score = -self._search(depth, -beta, -alpha)
            position.undo()
            return score
        score = evident_win(position)
        if score or position.stones == position.area:
            return score
        if alpha >= position.win_in(5):  # any sooner win would have been evident
            return position.win_in(5)
        static = self._evaluate()
        if depth <= 0 or position.ply >= MAX_PLY:
            return static if static >= beta else quick_win(position, self.clock) or static

        entry = self._probe_tables(depth)
        if settles(entry, depth, alpha, beta):
            return score_of(entry)
        ahead = beta == alpha + 1 and static >= beta > -PROVED and not position.can_make(other, FOUR_THREE)
        if ahead and static - FUTILITY_MARGIN * depth // PLY >= beta:
            return static
        if not entry:
            score = quick_win(position, self.clock)
            if score:
                return score
        if ahead and depth >= 3 * PLY and position.move_ago(1) != NOWHERE:
            # A stone seldom hurts its side, so a lead that survives a pass needs no move found for it.
            position.play(NOWHERE)
            score = -self._search(depth - 3 * PLY - depth // 4, -beta, -alpha)
            position.undo()
            if score >= beta:
                return score if score < PROVED else beta
        return self._search_moves(depth, alpha, beta, move_of(entry))

    def _search_moves(self, depth: i64, alpha: i64, beta: i64, remembered: i64) -> i64:
        position = self.position
        start = position.ply * position.area
        end = self._add_answers(start)
        more = end < 0
        if more:
            end = self._add_points(start, True)
        end = self.drop_forbidden(start, end)
        top = self._ordering.rank(start, end, remembered)
        child, plies = depth - (PLY if more else DEFENCE_DEPTH), depth // PLY
        best, best_move = -position.win_in(4), remembered
        index, deferred = start, len(self._deferred)
        while True:
            rank, lost = index - start, best <= -PROVED
            if index == end and more and lost and len(self._deferred) == deferred:
                more, end = False, self.drop_forbidden(end, self._add_points(end, False))
                if end == start:  # every point is forbidden, and the waiting side has no threat to carry out
                    return 0
            is_wanted = index < end and (rank < 2 + 2 * plies or lost)
            cell = self.pick(index, end) if is_wanted else i64(NOWHERE)
            shortfall = max(top - (self.moves[index] >> 10), 0) if rank else i64(0)
            if is_wanted and (shortfall <= PRUNING_MARGIN + PRUNING_MARGIN_A_PLY * plies or lost):
                index += 1
                if rank and not self.claim(cell, plies):
                    self._deferred.append((cell, rank, shortfall))
                    continue
            elif len(self._deferred) > deferred:
                cell, rank, shortfall = self._deferred.pop(deferred)
            else:
                break
            floor = max(alpha, best)
            position.play(cell)
            if rank:
                reduction = _reduction(depth, rank) + min(shortfall, i64(1000)) * PLY // REDUCTION_MARGIN
                score = self._probe(child, reduction - (PLY if beta > alpha + 1 else 0), floor, beta)
            else:
                score = -self._search(child, -beta, -floor)
            position.undo()
            if rank:
                self.release(cell, plies)
            if score > best:
                best = score
                if score > alpha or score <= -PROVED:
                    best_move = cell
                if score >= beta:
                    self._ordering.reward(start, start + rank + 1, plies)
                    break
        while len(self._deferred) > deferred:
            self._deferred.pop()
        self.table.store(position.key, depth, best_move, best, alpha, beta)
        if self.shared is not None and depth >= SHARED_DEPTH:
            self.shared.store(position.key, entry_of(depth, best_move, best, alpha, beta))
        return best

    def _probe_tables(self, depth: i64) -> i64:
        key = self.position.key
        entry = self.table.probe(key)
        if self.shared is not None and depth >= SHARED_DEPTH and depth_of(entry) < depth:
            theirs: i64 = self.shared.probe(key)
            if depth_of(theirs) > depth_of(entry):
                return theirs
        return entry

    def _evaluate(self) -> i64:
        score = self.position.evaluate()
        if self._network is not None:
            score += self._network.correction()
        return max(-LARGEST_EVALUATION, min(score, LARGEST_EVALUATION))

    def _add_answers(self, end: i64) -> i64:
        """Stack the only moves that can meet the waiting side's threat. Returns -1 if it has none."""
        position = self.position
        side, other = position.side, 1 - position.side
        if position.can_make(other, DOUBLE_FOUR):
            return self.add_defences(end)
        cell = winning_four_three(position, other)
        if cell == NOWHERE:
            return -1
        block = block_of(position, other, cell)
        end = self.add_fours(end)
        for move in position.cells:
            if (
                position.codes[move] & TWOS
                and position.threat(side, move) < FOUR
                and spoils_four_three(position, move, cell, block)
            ):
                self.moves[end] = move
                end += 1
        return end

    def _add_points(self, end: i64, lively: bool) -> i64:
        """Stack the empty points where either side makes a two or better; or else all the others."""
        position = self.position
        for cell in position.cells:
            code = position.codes[cell]
            self.moves[end] = cell
            end += 1 if (code & TWOS != 0) == lively and code != TAKEN else 0
        return end


def _reduction(depth: i64, rank: i64) -> i64:
    """How much shallower a late move is searched at first."""
    return LOGS[depth // PLY + 1] * LOGS[rank + 1] // (2 * PLY)
