"""The searched position. It knows what a stone of either side would make on every empty point."""

from random import Random
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .arrays import zeros
from .fouls import is_foul
from .geometry import CELLS, NOWHERE, STEPS, STRIDE, cell_at, distance_between, line_of, shift_of
from .patterns import (
    PATTERN,
    PATTERN_BITS,
    RESTRICTED,
    SHAPE,
    THREAT,
    THREAT_BITS,
    WORTH_BITS,
    Patterns,
    Windows,
)
from .shapes import FIVE, FOUR

# Above its two patterns, a code says whether the point is in each side's list of fours.
LISTED: Final = 1 << 32
TAKEN: Final = 1 << 34

# A five scores this, less the stones on the board by then: sooner is better, wherever the root is.
WIN: Final = 100_000
PROVED: Final = WIN - 1_000
INFINITY: Final = 2 * WIN

WEIGHT_BITS: Final = 3  # the evaluation's weights are in eighths of a point
COUNT_BITS: Final = 9
FRAME: Final = 8
MOST_CHANGES: Final = 41  # a stone's own point, and ten on each of its lines


def _random_keys() -> vec[i64]:
    generator = Random(0)
    return vec[i64]([generator.getrandbits(62) for _ in range(2 * CELLS)])


KEYS: Final = _random_keys()
TURN_KEY: Final = 0x2545_F491_4F6C_DD1D


@final
class Position:
    """Built from one of `.XO` for each point, row by row. Sides are 0 and 1."""

    def __init__(self, size: i64, points: str, side: i64, windows: Windows, patterns: Patterns) -> None:
        self.size = size
        self.side = side
        self.windows: Final = windows
        self.patterns: Final = patterns
        self.has_fouls: Final = windows.has_fouls
        self._first_offset: i64 = RESTRICTED if windows.has_fouls else 0
        self.area = size * size
        self.stones: i64 = 0
        self.ply: i64 = 0
        self.key: i64 = TURN_KEY * side
        self.cells: Final = vec[i64]([cell_at(index % size, index // size) for index in range(self.area)])
        # Two bits a point: 0 is empty, 1 and 2 are the sides, and 3 is off the board.
        self.lines: Final = vec[i64]([(1 << 60) - 1] * (6 * STRIDE))
        self.codes: Final = vec[i64]([TAKEN] * CELLS)
        # For each side: how many points make each threat, `COUNT_BITS` apiece, and their summed worth.
        # Taken points count as QUIET, and all start so.
        self.counts: Final = vec[i64]([self.area, self.area])
        self.worths: Final = vec[i64]([0, 0])
        # Every point that makes a four or better is in its side's list, along with some that once did.
        self.fours: Final = zeros(2 * CELLS)
        self.listed: Final = vec[i64]([0, 0])
        self._frames: Final = zeros(2 * self.area * FRAME)
        self._changes: Final = zeros(self.area * MOST_CHANGES)
        self._changed: i64 = 0
        self._set_up(points)

    def _set_up(self, points: str) -> None:
        for index in range(self.area):
            cell = self.cells[index]
            stone: i64 = ".XO".index(points[index])
            if stone:
                self.stones += 1
                self.key ^= KEYS[2 * cell + stone - 1]
            for direction in range(i64(4)):
                self.lines[line_of(cell, direction)] ^= (3 - stone) << shift_of(cell, direction)
        for cell in self.cells:
            if self.lines[line_of(cell, 0)] >> shift_of(cell, 0) & 3:
                continue
            code: i64 = 0
            for direction in range(i64(4)):
                line = self.lines[line_of(cell, direction)]
                code |= self.windows.shapes(line, shift_of(cell, direction)) << 4 * direction
            self.codes[cell] = code
            self._changes[self._changed] = TAKEN << 10 | cell
            self._changed += 1
        self._rerate(0, 0)
        self._rerate(1, 0)
        self._changed = 0

    def is_empty(self, cell: i64) -> bool:
        return self.codes[cell] != TAKEN

    def moves_near(self, radius: i64) -> list[int]:
        """The legal moves within `radius` of a stone."""
        near = zeros(CELLS)
        for stone in self.cells:
            if not self.is_empty(stone):
                for up in range(-radius, radius + 1):
                    for across in range(-radius, radius + 1):
                        near[stone + up * STRIDE + across] = 1
        return [cell for cell in self.cells if near[cell] and self.can_play(cell)]

    def pattern(self, side: i64, cell: i64) -> i64:
        """The index of a point's four shapes in the tables of `Patterns`."""
        if side:
            return self.codes[cell] >> PATTERN_BITS & PATTERN
        return self.codes[cell] & PATTERN | self._first_offset

    def shape(self, side: i64, cell: i64, direction: i64) -> i64:
        return self.codes[cell] >> PATTERN_BITS * side + 4 * direction & SHAPE

    def is_restricted(self, side: i64) -> bool:
        """Whether Renju's fouls apply to `side`."""
        return self.has_fouls and side == 0

    def is_forbidden(self, side: i64, cell: i64) -> bool:
        """A point whose threat is above FOUR never is."""
        return (
            self.is_restricted(side)
            and self.patterns.suspect[self.pattern(side, cell)] != 0
            and is_foul(self.lines, self.windows, cell)
        )

    def can_play(self, cell: i64) -> bool:
        """Whether the side to move may."""
        return self.is_empty(cell) and not self.is_forbidden(self.side, cell)

    def move_beside(self, cell: i64) -> i64:
        """The nearest other point that the side to move may play, for when `cell` is forbidden; or NOWHERE."""
        best, least = i64(NOWHERE), i64(CELLS)
        for other in self.cells:
            distance = distance_between(cell, other)
            if 0 < distance < least and self.can_play(other):
                best, least = other, distance
        return best

    def threat(self, side: i64, cell: i64) -> i64:
        """What a stone of `side` on `cell` would threaten. A taken point is QUIET."""
        return self.patterns.ratings[self.pattern(side, cell)] & THREAT

    def can_make(self, side: i64, threat: i64) -> bool:
        """Whether some point gives `side` that threat or a stronger one."""
        return self.counts[side] >> COUNT_BITS * threat != 0

    def count(self, side: i64, threat: i64) -> i64:
        """How many points give `side` just that threat."""
        return self.counts[side] >> COUNT_BITS * threat & (1 << COUNT_BITS) - 1

    def listed_four(self, side: i64, index: i64) -> i64:
        return self.fours[side * CELLS + index]

    def find(self, side: i64, threat: i64) -> i64:
        """A point that gives `side` just that threat, a four or better; or NOWHERE."""
        for index in range(self.listed[side] - 1, i64(-1), -1):
            cell = self.listed_four(side, index)
            if self.threat(side, cell) == threat:
                return cell
        return NOWHERE

    def shape_after(self, side: i64, cell: i64, direction: i64, mover: i64, move: i64) -> i64:
        """What `shape` would be after `mover` played `move`, which is on that line."""
        line = self.lines[line_of(cell, direction)] | (mover + 1) << shift_of(move, direction)
        return self.windows.shapes(line, shift_of(cell, direction)) >> PATTERN_BITS * side & SHAPE

    def move_ago(self, plies: i64) -> i64:
        """The last move for 1, and so on. NOWHERE for a pass, or before the root."""
        if plies > self.ply:
            return NOWHERE
        return self.move_at(self.ply - plies)

    def move_at(self, ply: i64) -> i64:
        return self._frames[ply * FRAME]

    def changes_before(self, ply: i64) -> i64:
        """How many changes of a point's code the moves before that ply have logged."""
        return self._frames[ply * FRAME + 1] if ply < self.ply else self._changed

    def changed_cell(self, index: i64) -> i64:
        return self._changes[index] & (CELLS - 1)

    def win_in(self, plies: i64) -> i64:
        """The score for a five that many plies from now."""
        return WIN - self.stones - plies

    def evaluate(self) -> i64:
        """The fitted evaluation, for the side to move."""
        side, other = self.side, 1 - self.side
        half: i64 = 1 << WORTH_BITS - 1
        score = (self.worths[side] + half) >> WORTH_BITS
        score -= ((self.worths[other] + half) & (2 * half - 1)) - half
        for threat in range(i64(FIVE)):
            if self.count(side, threat):
                score += self.patterns.initiative[threat]
            if self.count(other, threat):
                score -= self.patterns.initiative[FIVE + threat]
        return score >> WEIGHT_BITS

    def play(self, cell: i64) -> None:
        """Place a stone for the side to move, or pass with NOWHERE."""
        frame = self.ply * FRAME
        self._frames[frame] = cell
        self._frames[frame + 1] = self._changed
        for side in range(i64(2)):
            self._frames[frame + 2 + side] = self.counts[side]
            self._frames[frame + 4 + side] = self.worths[side]
            self._frames[frame + 6 + side] = self.listed[side]
        if cell != NOWHERE:
            self._place(cell)
        self.ply += 1
        self.side = 1 - self.side
        self.key ^= TURN_KEY

    def undo(self) -> None:
        self.ply -= 1
        self.side = 1 - self.side
        self.key ^= TURN_KEY
        frame = self.ply * FRAME
        cell = self._frames[frame]
        if cell == NOWHERE:
            return
        self.stones -= 1
        self.key ^= KEYS[2 * cell + self.side]
        for direction in range(i64(4)):
            self.lines[line_of(cell, direction)] ^= (self.side + 1) << shift_of(cell, direction)
        for index in range(self._frames[frame + 1], self._changed):
            change = self._changes[index]
            self.codes[change & (CELLS - 1)] = change >> 10
        self._changed = self._frames[frame + 1]
        for side in range(i64(2)):
            self.counts[side] = self._frames[frame + 2 + side]
            self.worths[side] = self._frames[frame + 4 + side]
            self.listed[side] = self._frames[frame + 6 + side]

    def rewind(self, ply: i64) -> None:
        while self.ply > ply:
            self.undo()

    def _place(self, cell: i64) -> None:
        self.stones += 1
        self.key ^= KEYS[2 * cell + self.side]
        first = last = self._changed
        self._changes[last] = self.codes[cell] << 10 | cell
        self.codes[cell] = TAKEN
        last += 1
        windows, known = self.windows, self.windows.known
        reach, half = windows.reach, windows.half
        for direction in range(i64(4)):
            index, shift, step = line_of(cell, direction), shift_of(cell, direction), STEPS[direction]
            line = self.lines[index] | (self.side + 1) << shift
            self.lines[index] = line
            others = ~((SHAPE | SHAPE << PATTERN_BITS) << 4 * direction)
            for distance in range(-reach, reach + 1):
                neighbour = cell + distance * step
                old = self.codes[neighbour]
                if old != TAKEN:
                    # `Windows.shapes`, written out: this loop is a quarter of all searching.
                    window = line >> shift + 2 * (distance - reach)
                    key = window & half | window >> 2 & half << 2 * reach
                    new = old & others | (known[key] or windows.learn(key)) << 4 * direction
                    self.codes[neighbour] = new
                    # The change is always written, and kept only if it differs. That avoids a branch that the CPU
                    # cannot predict.
                    self._changes[last] = old << 10 | neighbour
                    last += 1 if new != old else 0
        self._changed = last
        self._rerate(0, first)
        self._rerate(1, first)

    def _rerate(self, side: i64, first: i64) -> None:
        """Bring one side's totals and list up to date with the changes from `first` on."""
        ratings = self.patterns.ratings
        worth, counts = self.worths[side], self.counts[side]
        one: i64 = 1
        offset: i64 = 0 if side else self._first_offset
        for index in range(first, self._changed):
            change = self._changes[index]
            cell = change & (CELLS - 1)
            code = self.codes[cell]
            before = ratings[change >> 10 + PATTERN_BITS * side & PATTERN | offset]
            after = ratings[code >> PATTERN_BITS * side & PATTERN | offset]
            worth += (after >> THREAT_BITS) - (before >> THREAT_BITS)
            counts += (one << COUNT_BITS * (after & THREAT)) - (one << COUNT_BITS * (before & THREAT))
            if after & THREAT >= FOUR and not code & LISTED << side:
                self.fours[side * CELLS + self.listed[side]] = cell
                self.listed[side] += 1
                self.codes[cell] = code | LISTED << side
        self.worths[side], self.counts[side] = worth, counts
