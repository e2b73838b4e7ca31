"""Alpha-beta over the candidate moves. With three or four seats, all the rivals count as one side."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .board import ACTION_SHIFT, EMPTY, MAX_PLIES, PLACE
from .candidates import ROOM, Candidates
from .evaluation import CELL, WON, Evaluation
from .table import NO_MOVE, Table, depth_of, entry_of, move_of, settles, value_of

INFINITE: Final = 200_000
"""Beyond any value, even that of a game won with every line."""
MAX_DEPTH: Final = MAX_PLIES - 2

_POLL_EVERY: Final = 64
_ENDING_CELLS: Final = 4
"""With so few empty cells a game can end at once, so the estimate is no guide to what may be pruned."""
_SAFE_LEAD: Final = vec[i64]([0, 0, 3 * CELL, 3 * CELL // 2])
"""The reverse futility margin, by the plies that are left. It is smaller if the mover has the last ply."""
_GUESS_ERROR: Final = CELL // 2
_UNREDUCED_MOVES: Final = 2
_ROOT_MARGIN: Final = 3 * CELL // 4
"""A move at the root is searched in full only if it comes this near to the best in a search of a round less."""


@final
class Search:
    """One seat's search of one position. Every value is that seat's."""

    def __init__(
        self,
        evaluation: Evaluation,
        table: Table,
        *,
        placements: int,
        others: int,
        replies: int,
        node_limit: int,
        expired: Callable[[], bool],
    ) -> None:
        """A ply tries so many `placements` and `others`; a rival's, only the best `replies` of them."""
        self.board: Final = evaluation.board
        self.seat = evaluation.board.mover
        self.evaluation: Final = evaluation
        self.candidates: Final = Candidates(self.evaluation)
        self.nodes: i64 = 0
        self.stopped = False
        # A selective search of two seats prunes by the estimate, and reduces late moves.
        self.selective = False
        self._placements: i64 = placements
        self._others: i64 = others
        self._replies: i64 = replies
        self.node_limit: i64 = node_limit
        self._expired = expired
        self._table: Final = table

    def value(self, move: i64, depth: i64, floor: i64) -> i64:
        """What `move` is worth, `depth` plies deep with itself; only an upper bound if not above `floor`.

        Beyond a depth of 1 the value means nothing once `stopped` is set.
        """
        self.board.make(move)
        value: i64 = INFINITE
        if floor > -INFINITE:
            if self.selective and depth > 4:
                bar = floor - _ROOT_MARGIN
                value = self._search(depth - 3, 1, bar, bar + 1) + _ROOT_MARGIN
            if value > floor:
                value = self._search(depth - 1, 1, floor, floor + 1)
        if value > floor:
            value = self._search(depth - 1, 1, floor, INFINITE)
        self.board.take_back()
        return value

    def line(self, move: i64, length: i64) -> list[int]:
        """`move` and the replies that the search expects, as far as the table remembers them."""
        board = self.board
        moves: list[int] = []
        while move != NO_MOVE and len(moves) < length:
            moves.append(move)
            board.make(move)
            move = NO_MOVE if board.is_over() else move_of(self._table.probe(self._key()))
        for _ in moves:
            board.take_back()
        return moves

    def _key(self) -> i64:
        return self.board.key + self.board.accounts + self.board.turn + 1

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        board = self.board
        self.nodes += 1
        if self.nodes >= self.node_limit or (self.nodes % _POLL_EVERY == 0 and self._expired()):
            self.stopped = True
        if board.is_over():
            return self.evaluation.result(self.seat)
        if depth <= 0 or self.stopped:
            return self.evaluation.estimate(self.seat)

        entry = self._table.probe(self._key())
        # Values swing with the seat that moves last, so a deeper one is a substitute only after whole rounds.
        surplus = depth_of(entry) - depth
        if (surplus == 0 or (self.selective and surplus > 0 and not surplus & 1)) and settles(
            entry, alpha, beta
        ):
            return value_of(entry)

        ours = board.mover == self.seat
        sign: i64 = 1 if ours else -1
        estimate = self.evaluation.estimate(self.seat)
        prunes = self.selective and beta == alpha + 1 and abs(beta) < WON // 2
        prunes = prunes and min(board.counts[EMPTY], board.turns_left()) > _ENDING_CELLS
        # How far the mover stands above what it needs.
        lead = estimate - beta if ours else alpha - estimate
        if prunes and depth < len(_SAFE_LEAD) and lead >= _SAFE_LEAD[depth]:
            return estimate

        best_move = move_of(entry)
        first = ply * ROOM
        end = self._list_moves(depth, ply, best_move)
        low, high = alpha, beta
        best: i64 = -sign * INFINITE
        for at in range(first, end):
            move = self.candidates.moves[at]
            falls_short = lead + self.candidates.guesses[at] + _GUESS_ERROR < 0
            if prunes and depth == 1 and at > first and move >> ACTION_SHIFT == PLACE and falls_short:
                continue
            board.make(move)
            if at == first or depth == 1:
                value = self._search(depth - 1, ply + 1, low, high)
            else:
                # A later move is expected to be worse, which a null window shows at less cost.
                edge = low if ours else high - 1
                reduced = self.selective and depth > 2 and at - first >= _UNREDUCED_MOVES
                value = self._search(depth - (3 if reduced else 1), ply + 1, edge, edge + 1)
                if reduced and (value > edge) == ours:
                    value = self._search(depth - 1, ply + 1, edge, edge + 1)
                if low < value < high:
                    value = self._search(depth - 1, ply + 1, low, high)
            board.take_back()
            if self.stopped:
                return 0
            if ours and value > best:
                best, best_move = value, move
                low = value if value > low else low
            elif not ours and value < best:
                best, best_move = value, move
                high = value if value < high else high
            if low >= high:
                break

        entry = entry_of(best_move, best, alpha, beta, depth)
        self._table.store(self._key(), entry)
        return best

    def _list_moves(self, depth: i64, ply: i64, known_best: i64) -> i64:
        """List a ply's candidates, with `known_best` first if it is among them. Returns where they end.

        The position must just have been estimated.
        """
        placements, others = self._placements, self._others
        if depth == 1:  # with no reply to come, the quick estimates are nearly the true values
            placements, others = (placements + 1) // 2, (others + 1) // 2
        first, end = ply * ROOM, self.candidates.choose(ply, placements, others)
        if self.board.mover != self.seat and end > first + self._replies:
            end = first + self._replies
        moves, guesses = self.candidates.moves, self.candidates.guesses
        for at in range(first + 1, end):
            if moves[at] == known_best:
                moves[at], moves[first] = moves[first], known_best
                guesses[at], guesses[first] = guesses[first], guesses[at]
        return end
