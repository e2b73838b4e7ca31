"""A board that makes and takes back moves in place."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

# What a cell holds. Below GRAY it is a seat's colour, and from FIRST_BOMB a seat's bomb.
GRAY: Final = 4
EMPTY: Final = 5
WALL: Final = 6
FIRST_BOMB: Final = 7
KINDS: Final = 11

# A cell's status is `kind << KIND_SHIFT | exposure`, where exposure counts its empty neighbours:
# the placements that can still infect it.
KIND_SHIFT: Final = 4
EXPOSURE_MASK: Final = 15
STATUSES: Final = KINDS << KIND_SHIFT

# A move is `action << ACTION_SHIFT | cell`.
PLACE: Final = 0
BLOW: Final = 1
DROP: Final = 2
PLANT: Final = 3
DETONATE: Final = 4
ACTION_SHIFT: Final = 7
CELL_MASK: Final = 127

MAX_SEATS: Final = 4
MAX_TURNS: Final = 162
MAX_PLIES: Final = 32
KEYS: Final = (CELL_MASK + 1) * KINDS + MAX_SEATS * (MAX_TURNS + 1)
"""How many random numbers a board needs: one for each cell and kind, then for each seat and turn."""
_PLANTING_KEYS: Final = (CELL_MASK + 1) * KINDS
DIRECTIONS: Final = 4

# One integer holds an account for each seat: its move points, and above them its ration.
_ACCOUNT_BITS: Final = 15
_POINTS_BITS: Final = 12
_POINTS_MASK: Final = (1 << _POINTS_BITS) - 1
_RATION_MASK: Final = (1 << _ACCOUNT_BITS - _POINTS_BITS) - 1


def zeros(length: int) -> vec[i64]:
    return vec[i64]([0] * length)


@final
class Lists:
    """Lists of cells, end to end: list `n` is `cells[starts[n] : starts[n + 1]]`."""

    def __init__(self, lists: list[list[int]]) -> None:
        self.cells: Final = vec[i64]([cell for cells in lists for cell in cells])
        self.starts = zeros(1)
        for cells in lists:
            self.starts = append(self.starts, self.starts[-1] + len(cells))


@final
class Setup:
    """The rules in force, as tables."""

    def __init__(
        self,
        *,
        size: int,
        seats: int,
        neighbours: list[list[int]],
        transitions: list[int],
        beside: list[list[int]],
        rays: list[list[int]],
        gravity: bool,
        bomb_limit: int,
        bomb_interval: int,
        line_bonus: int,
        rationed: bool,
        compensation: list[int],
        tie_break: bool,
        placement_points: list[int],
        infection_points: list[int],
        keys: list[int],
    ) -> None:
        self.size: i64 = size
        self.area: i64 = size * size
        self.seats: i64 = seats
        self.neighbours: Final = Lists(neighbours)
        self.transitions: Final = vec[i64](transitions)  # by seat * KINDS + kind
        self.beside: Final = Lists(beside)
        self.rays: Final = Lists(rays)  # four for each cell
        self.gravity = gravity
        self.bomb_limit: i64 = bomb_limit
        self.bomb_interval: i64 = bomb_interval
        self.line_bonus: i64 = line_bonus
        self.rationed = rationed
        self.compensation = vec[i64](compensation)
        self.tie_break = tie_break
        self.placement_points = vec[i64](placement_points)  # by cell
        self.infection_points = vec[i64](infection_points)  # by seat * KINDS + kind
        self.keys: Final = vec[i64](keys)


@final
class Board:
    def __init__(
        self,
        setup: Setup,
        kinds: list[int],
        turn: int,
        bomb_turns: list[int],
        rations: list[int],
        points: list[int],
    ) -> None:
        self.setup: Final = setup
        self.turn: i64 = turn
        self.mover: i64 = turn % setup.seats
        self.bomb_turns = vec[i64](bomb_turns)
        self.key: i64 = 0
        # Only values that can decide the game are kept, since they are part of the position's key.
        self.accounts: i64 = 0
        for seat in range(len(points)):
            if setup.rationed:
                self.accounts += rations[seat] << seat * _ACCOUNT_BITS + _POINTS_BITS
            if setup.tie_break:
                self.accounts += points[seat] << seat * _ACCOUNT_BITS
        # Start from solid wall, where no cell is exposed, and let `_put` do the counting.
        self.status: Final = vec[i64]([WALL << KIND_SHIFT] * len(kinds))
        self.counts: Final = zeros(KINDS)
        self.counts[WALL] = setup.area
        for cell, kind in enumerate(kinds):
            self._put(cell, kind)
        for seat in range(setup.seats):
            planted = self.bomb_turns[seat] - setup.bomb_interval * setup.seats
            if planted >= 0:
                self.key ^= setup.keys[_PLANTING_KEYS + planted * MAX_SEATS + seat]
        # A turn changes a cell at most four times: it is infected, blown up, fallen from and landed on.
        self._undo_log: Final = zeros(MAX_PLIES * 4 * len(kinds))
        self._written: i64 = 0
        self._marks: Final = zeros(MAX_TURNS + 1)
        self._earlier_bomb_turns = zeros(MAX_TURNS + 1)
        self._earlier_keys = zeros(MAX_TURNS + 1)
        self._earlier_accounts = zeros(MAX_TURNS + 1)
        self._hit = zeros(len(kinds))

    def kind(self, cell: i64) -> i64:
        return self.status[cell] >> KIND_SHIFT

    def turns_left(self) -> i64:
        return 2 * self.setup.area - self.turn

    def is_over(self) -> bool:
        return self.counts[EMPTY] == 0 or self.turns_left() == 0

    def bombs(self) -> i64:
        total: i64 = 0
        for seat in range(self.setup.seats):
            total += self.counts[FIRST_BOMB + seat]
        return total

    def ration(self, seat: i64) -> i64:
        """What is left of a seat's ration, or 0 in a game without one."""
        return self.accounts >> seat * _ACCOUNT_BITS + _POINTS_BITS & _RATION_MASK

    def points(self, seat: i64) -> i64:
        """A seat's move points, or 0 in a game without the tie-break."""
        return self.accounts >> seat * _ACCOUNT_BITS & _POINTS_MASK

    def has_used_ration(self) -> bool:
        return self.setup.rationed and self.ration(self.mover) == 0

    def has_bomb_ready(self) -> bool:
        if self.has_used_ration():
            return False
        return self.turn >= self.bomb_turns[self.mover] and self.bombs() < self.setup.bomb_limit

    def is_by_opponent(self, cell: i64) -> bool:
        beside = self.setup.beside
        for at in range(beside.starts[cell], beside.starts[cell + 1]):
            kind = self.kind(beside.cells[at])
            if kind < GRAY and kind != self.mover:
                return True
        return False

    def score(self, seat: i64) -> i64:
        size, seats = self.setup.size, self.setup.seats
        total = self.counts[seat]
        if self.is_over():
            total += self.setup.compensation[(seat - self.mover + 1 + seats) % seats]
        for line in range(size):
            across: i64 = 0
            while across < size and self.kind(line * size + across) == seat:
                across += 1
            up: i64 = 0
            while up < size and self.kind(up * size + line) == seat:
                up += 1
            if across == size:
                total += self.setup.line_bonus
            if up == size:
                total += self.setup.line_bonus
        return total

    def make(self, move: i64) -> None:
        setup, mover = self.setup, self.mover
        action, cell = move >> ACTION_SHIFT, move & CELL_MASK
        self._marks[self.turn] = self._written
        self._earlier_bomb_turns[self.turn] = self.bomb_turns[mover]
        self._earlier_keys[self.turn] = self.key
        if setup.rationed or setup.tie_break:
            self._earlier_accounts[self.turn] = self.accounts
            self._account_for(action, cell)
        if action == PLACE:
            self._change(cell, mover)
            neighbours = setup.neighbours
            for at in range(neighbours.starts[cell], neighbours.starts[cell + 1]):
                other = neighbours.cells[at]
                self._change(other, setup.transitions[mover * KINDS + self.kind(other)])
        elif action == BLOW:
            self._change(cell, EMPTY)
            for at in range(setup.beside.starts[cell], setup.beside.starts[cell + 1]):
                self._change(setup.beside.cells[at], EMPTY)
            self._fall()
        elif action == DROP:
            for other in range(setup.area):
                if self.kind(other) == GRAY:
                    self._change(other, EMPTY)
        elif action == PLANT:
            self._change(cell, FIRST_BOMB + mover)
            self.bomb_turns[mover] = self.turn + setup.bomb_interval * setup.seats
            self.key ^= setup.keys[_PLANTING_KEYS + self.turn * MAX_SEATS + mover]
        else:
            self._aim(cell)
            self._explode()
        if self.counts[EMPTY] == 0 and self.bombs():
            for other in range(setup.area):
                if self.kind(other) >= FIRST_BOMB:
                    self._aim(other)
            self._explode()
        self.turn += 1
        self.mover = (mover + 1) % setup.seats

    def take_back(self) -> None:
        self.turn -= 1
        self.mover = self.turn % self.setup.seats
        mark = self._marks[self.turn]
        while self._written > mark:
            self._written -= 1
            entry = self._undo_log[self._written]
            self._put(entry & CELL_MASK, entry >> ACTION_SHIFT)
        self.bomb_turns[self.mover] = self._earlier_bomb_turns[self.turn]
        self.key = self._earlier_keys[self.turn]
        if self.setup.rationed or self.setup.tie_break:
            self.accounts = self._earlier_accounts[self.turn]

    def _account_for(self, action: i64, cell: i64) -> None:
        """Update the accounts for a move that is about to be made."""
        setup, mover = self.setup, self.mover
        if action == PLACE and setup.tie_break:
            earned, neighbours = setup.placement_points[cell], setup.neighbours
            for at in range(neighbours.starts[cell], neighbours.starts[cell + 1]):
                earned += setup.infection_points[mover * KINDS + self.kind(neighbours.cells[at])]
            self.accounts += earned << mover * _ACCOUNT_BITS
        elif action != PLACE and action != DETONATE and setup.rationed:
            self.accounts -= i64(1) << mover * _ACCOUNT_BITS + _POINTS_BITS

    def _aim(self, bomb: i64) -> None:
        """Mark what a bomb hits. Nothing is emptied yet, so that a wall stops the rays of every bomb."""
        rays = self.setup.rays
        self._hit[bomb] = 1
        for ray in range(bomb * DIRECTIONS, (bomb + 1) * DIRECTIONS):
            for at in range(rays.starts[ray], rays.starts[ray + 1]):
                self._hit[rays.cells[at]] = 1
                if self.kind(rays.cells[at]) == WALL:
                    break

    def _explode(self) -> None:
        for cell in range(self.setup.area):
            if self._hit[cell]:
                self._hit[cell] = 0
                self._change(cell, EMPTY)
        self._fall()

    def _fall(self) -> None:
        if not self.setup.gravity:
            return
        size = self.setup.size
        for column in range(size):
            floor = column
            for row in range(size):
                cell = row * size + column
                kind = self.kind(cell)
                if kind >= WALL:
                    floor = cell + size
                elif kind != EMPTY:
                    if floor != cell:
                        self._change(cell, EMPTY)
                        self._change(floor, kind)
                    floor += size

    def _change(self, cell: i64, kind: i64) -> None:
        old = self.kind(cell)
        if old != kind:
            self._undo_log[self._written] = old << ACTION_SHIFT | cell
            self._written += 1
            self._put(cell, kind)

    def _put(self, cell: i64, kind: i64) -> None:
        old = self.kind(cell)
        self.status[cell] += (kind - old) * (1 << KIND_SHIFT)
        self.counts[old] -= 1
        self.counts[kind] += 1
        self.key ^= self.setup.keys[cell * KINDS + old] ^ self.setup.keys[cell * KINDS + kind]
        if old == EMPTY or kind == EMPTY:
            step: i64 = 1 if kind == EMPTY else -1
            neighbours = self.setup.neighbours
            for at in range(neighbours.starts[cell], neighbours.starts[cell + 1]):
                self.status[neighbours.cells[at]] += step
