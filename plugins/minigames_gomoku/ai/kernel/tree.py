"""What both searches share: the root, the stack of moves and the expected line."""

from typing import Final

from mypy_extensions import i64

from minigames import SharedTable

from .arrays import zeros
from .board import INFINITY, PROVED, Position
from .clock import Clock
from .geometry import CELLS, STEPS
from .shapes import CLOSED_FOUR, DOUBLE_FOUR, FIVE, FOUR
from .table import Table, move_of
from .threats import stops_double_fours

MAX_PLY: Final = 96
HASH_MOVE_PRIORITY: Final = 1 << 30  # the order of a move that was best before
CLAIMED_DEPTH: Final = 3  # in plies; a shallower search is not worth leaving to another process


class Tree:
    """Iterative deepening over given root moves, each with a bias that is added to its score."""

    def __init__(self, position: Position, clock: Clock, table: Table) -> None:
        self.position: Final = position
        self.clock: Final = clock
        self.table: Final = table
        self.shared: SharedTable | None = None
        self.roots: list[int] = []  # the best so far is first, even after a search was stopped
        self.biases: dict[int, int] = {}
        self.score: i64 = 0
        # Each ply has room for every point. An item is a move's order, above the move's ten bits.
        self.moves: Final = zeros(MAX_PLY * position.area + 1)

    def consider(self, biases: dict[int, int]) -> None:
        """Set the root moves."""
        self.biases = biases
        self.roots = sorted(biases, key=lambda cell: -self.priority(cell))

    def deepen(self, depth: i64) -> None:
        """Search every root move `depth` plies deep."""
        best: i64 = -INFINITY
        queue = list(enumerate(self.roots))
        for place, (rank, cell) in enumerate(queue):
            if 0 < rank == place and not self.claim(cell, depth):
                queue.append((rank, cell))
                continue
            bias: i64 = self.biases[cell]
            floor = best - bias if -PROVED < best < PROVED else best
            score = self.score_root(cell, rank, depth, floor)
            self.release(cell, depth)
            if score > floor:
                best = score + bias if -PROVED < score < PROVED else score
                self.score = score
                self.roots.remove(cell)
                self.roots.insert(0, cell)

    def claim(self, cell: i64, depth: i64) -> bool:
        """False if another process is searching the move, so that it is better left till last."""
        return (
            self.shared is None or depth < CLAIMED_DEPTH or bool(self.shared.claim(self.position.key ^ cell))
        )

    def release(self, cell: i64, depth: i64) -> None:
        if self.shared is not None and depth >= CLAIMED_DEPTH:
            self.shared.release(self.position.key ^ cell)

    def expected_line(self, longest: i64) -> list[int]:
        """The best root move, and the replies that are remembered or forced."""
        position = self.position
        start = position.ply
        line: list[int] = []
        cell: i64 = self.roots[0]
        while position.can_play(cell) and len(line) < longest:
            line.append(cell)
            if position.threat(position.side, cell) == FIVE:
                break
            position.play(cell)
            cell = self.forced_move() or move_of(self.table.probe(position.key))
        position.rewind(start)
        return line

    def forced_move(self) -> i64:
        """A five, the block of one or an open four; or NOWHERE."""
        position = self.position
        side = position.side
        return position.find(side, FIVE) or position.find(1 - side, FIVE) or position.find(side, DOUBLE_FOUR)

    def priority(self, cell: i64) -> i64:
        """How early to try a move."""
        raise NotImplementedError

    def score_root(self, cell: i64, rank: i64, depth: i64, floor: i64) -> i64:
        """A root move's score, which need be exact only above `floor`."""
        raise NotImplementedError

    def add_defences(self, end: i64) -> i64:
        """Stack the answers to a coming open four or double four: blocks, and fours. Returns the new end."""
        position = self.position
        side, other = position.side, 1 - position.side
        end = self.add_fours(end)
        cell = position.find(other, DOUBLE_FOUR)
        if position.threat(side, cell) < FOUR and stops_double_fours(position, cell):
            self.moves[end] = cell
            end += 1
        for direction in range(i64(4)):
            if position.shape(other, cell, direction) < CLOSED_FOUR:
                continue
            for distance in range(-4, i64(5)):
                move = cell + distance * STEPS[direction]
                if (
                    distance
                    and position.is_empty(move)
                    and position.threat(side, move) < FOUR
                    and stops_double_fours(position, move)
                ):
                    self.moves[end] = move
                    end += 1
        return end

    def add_fours(self, end: i64) -> i64:
        position = self.position
        for index in range(position.listed[position.side]):
            cell = position.listed_four(position.side, index)
            if position.threat(position.side, cell) >= FOUR:
                self.moves[end] = cell
                end += 1
        return end

    def drop_forbidden(self, start: i64, end: i64) -> i64:
        """Unstack the moves from `start` on that the side to move may not play. Returns the new end."""
        position = self.position
        if not position.is_restricted(position.side):
            return end
        kept = start
        for index in range(start, end):
            if not position.is_forbidden(position.side, self.moves[index]):
                self.moves[kept] = self.moves[index]
                kept += 1
        return kept

    def pick(self, start: i64, end: i64) -> i64:
        """Bring the best of the stacked moves to `start`, and return it."""
        chosen, best = start, self.moves[start]
        for index in range(start + 1, end):
            if self.moves[index] > best:
                chosen, best = index, self.moves[index]
        self.moves[chosen] = self.moves[start]
        self.moves[start] = best
        return best & (CELLS - 1)
