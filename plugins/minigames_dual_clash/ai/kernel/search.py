"""Alpha-beta over the candidate moves. With three or four seats, all the rivals count as one side."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from .board import MAX_PLIES, zeros
from .candidates import ROOM, Candidates
from .evaluation import Evaluation

INFINITE: Final = 200_000
"""Beyond any value, even that of a game won with every line."""
MAX_DEPTH: Final = MAX_PLIES - 2

_POLL_EVERY: Final = 64
_NO_MOVE: Final = -1

# The table's entries: the key, then the depth, bounds and best move found for it.
_ENTRY: Final = 5
_DEPTH: Final = 1
_LOWER: Final = 2
_UPPER: Final = 3
_MOVE: Final = 4


@final
class Search:
    """One seat's search of one position. Every value is that seat's."""

    def __init__(
        self,
        evaluation: Evaluation,
        *,
        placements: int,
        others: int,
        replies: int,
        table_bits: int,
        node_limit: int,
        expired: Callable[[], bool],
    ) -> None:
        """A ply tries so many `placements` and `others`; a rival's, only the best `replies` of them."""
        self.board = evaluation.board
        self.seat = evaluation.board.mover
        self.evaluation = evaluation
        self.candidates = Candidates(self.evaluation)
        self.nodes: i64 = 0
        self.stopped = False
        self._placements: i64 = placements
        self._others: i64 = others
        self._replies: i64 = replies
        self.node_limit: i64 = node_limit
        self._expired = expired
        self._slots: i64 = 1 << table_bits
        self._table = zeros(_ENTRY << table_bits)

    def value(self, move: i64, depth: i64, floor: i64) -> i64:
        """What `move` is worth, `depth` plies deep with itself; only an upper bound if not above `floor`.

        Beyond a depth of 1 the value means nothing once `stopped` is set.
        """
        self.board.make(move)
        value: i64 = INFINITE
        if floor > -INFINITE:
            value = self._search(depth - 1, 1, floor, floor + 1)
        if value > floor:
            value = self._search(depth - 1, 1, floor, INFINITE)
        self.board.take_back()
        return value

    def line(self, move: i64, length: i64) -> list[int]:
        """`move` and the replies that the search expects, as far as the table remembers them."""
        board = self.board
        moves: list[int] = []
        while move != _NO_MOVE and len(moves) < length:
            moves.append(move)
            board.make(move)
            entry = self._entry()
            known = self._table[entry] == self._key() and not board.is_over()
            move = self._table[entry + _MOVE] if known else _NO_MOVE
        for _ in moves:
            board.take_back()
        return moves

    def _key(self) -> i64:
        return self.board.key + self.board.ledger + self.board.turn + 1

    def _entry(self) -> i64:
        return (self._key() & self._slots - 1) * _ENTRY

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        board = self.board
        self.nodes += 1
        if self.nodes >= self.node_limit or (self.nodes % _POLL_EVERY == 0 and self._expired()):
            self.stopped = True
        if board.is_over():
            return self.evaluation.result(self.seat)
        if depth <= 0 or self.stopped:
            return self.evaluation.estimate(self.seat)

        table, entry, key = self._table, self._entry(), self._key()
        best_move: i64 = _NO_MOVE
        if table[entry] == key:
            best_move = table[entry + _MOVE]
            # Values swing with the depth, so a deeper one is no substitute.
            if table[entry + _DEPTH] == depth:
                if table[entry + _LOWER] >= beta:
                    return table[entry + _LOWER]
                if table[entry + _UPPER] <= alpha:
                    return table[entry + _UPPER]

        first = ply * ROOM
        end = self._list_moves(depth, ply, best_move)
        ours = board.mover == self.seat
        low, high = alpha, beta
        best: i64 = -INFINITE if ours else INFINITE
        for at in range(first, end):
            move = self.candidates.moves[at]
            board.make(move)
            if at == first or depth == 1:
                value = self._search(depth - 1, ply + 1, low, high)
            else:
                # A later move is expected to be worse, which a null window shows at less cost.
                edge = low if ours else high - 1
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

        table[entry] = key
        table[entry + _DEPTH] = depth
        table[entry + _LOWER] = best if best > alpha else i64(-INFINITE)
        table[entry + _UPPER] = best if best < beta else i64(INFINITE)
        table[entry + _MOVE] = best_move
        return best

    def _list_moves(self, depth: i64, ply: i64, known_best: i64) -> i64:
        """List a ply's candidates, with `known_best` first if it is among them. Returns where they end."""
        self.evaluation.estimate(self.seat)
        placements, others = self._placements, self._others
        if depth == 1:  # with no reply to come, the guesses are nearly the values
            placements, others = (placements + 1) // 2, (others + 1) // 2
        first, end = ply * ROOM, self.candidates.choose(ply, placements, others)
        if self.board.mover != self.seat and end > first + self._replies:
            end = first + self._replies
        moves = self.candidates.moves
        for at in range(first + 1, end):
            if moves[at] == known_best:
                moves[at], moves[first] = moves[first], known_best
        return end
