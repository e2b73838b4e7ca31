"""A Dual Clash position, and what its cells may hold."""

from functools import cache

from attrs import frozen

from minigames import cell_name, parse_cell

EMPTY = "."
GRAY = "n"
WALL = "#"
COLOURS = "rbyg"
BOMBS = "RBYG"
SEATS = ("Red", "Blue", "Yellow", "Green")

LINE_BONUS = 50


@frozen(kw_only=True)
class Board:
    """A position. Skins and opponents may rely on everything here but `cells` and `bomb_turns`."""

    size: int
    cells: str
    """What each cell holds, at index `row * size + column`; row 0 is the bottom."""
    turns_played: int = 0
    points: tuple[int, ...]
    """Each seat's move points."""
    bomb_turns: tuple[int, ...]
    """For each seat, the value of `turns_played` from which it may plant a bomb."""
    rations: tuple[int, ...] = ()
    """How many more blows, drops and bombs each seat may use. Empty if there is no limit."""
    compensation: tuple[int, ...] = ()
    """What is added at the end to the score of the seat that moved last, and of each after it."""

    @property
    def to_move(self) -> int:
        return self.turns_played % len(self.points)

    @property
    def turns_left(self) -> int:
        """The turns, of all seats together, until the game is stopped."""
        return 2 * self.size**2 - self.turns_played

    @property
    def is_over(self) -> bool:
        return EMPTY not in self.cells or not self.turns_left

    def cell(self, name: str) -> str:
        """What the cell of that name holds: one of `.n#rbygRBYG`, as in a position."""
        return self.cells[cell_index(name, self.size)]

    def lines(self) -> list[str]:
        """What each row holds, from the bottom, and then each column, from the left."""
        size, cells = self.size, self.cells
        rows = [cells[row * size : (row + 1) * size] for row in range(size)]
        return rows + [cells[column::size] for column in range(size)]

    def full_lines(self, seat: int) -> int:
        """How many rows and columns are all of a seat's colour."""
        return self.lines().count(COLOURS[seat] * self.size)

    def score(self, seat: int) -> int:
        """A seat's cells and line bonuses and, once the game is over, its compensation."""
        score = self.cells.count(COLOURS[seat]) + LINE_BONUS * self.full_lines(seat)
        if self.compensation and self.is_over:
            score += self.compensation[(seat - self.to_move + 1) % len(self.points)]
        return score

    def lead(self, seat: int) -> int:
        """A seat's score less the best of the others."""
        scores = [self.score(other) for other in range(len(self.points))]
        return scores.pop(seat) - max(scores)

    def has_used_ration(self, seat: int) -> bool:
        """Whether a seat may no longer blow, drop or plant a bomb."""
        return bool(self.rations) and not self.rations[seat]

    def bomb_count(self) -> int:
        """How many bombs are on the board."""
        return sum(self.cells.count(bomb) for bomb in BOMBS)

    def bomb_wait(self, seat: int) -> int:
        """How many turns of its own a seat must still play before it may plant a bomb."""
        seats = len(self.points)
        next_turn = self.turns_played + (seat - self.turns_played) % seats
        return max(0, (self.bomb_turns[seat] - next_turn) // seats)

    def changes(self, after: "Board") -> dict[str, str]:
        """The cells that differ in another position, by name, with what they hold there."""
        triples = zip(cell_names(self.size), self.cells, after.cells, strict=True)
        return {name: new for name, old, new in triples if old != new}

    def __str__(self) -> str:
        starts = range(0, len(self.cells), self.size)
        return "/".join(self.cells[start : start + self.size] for start in reversed(starts))


@cache
def cell_names(size: int) -> tuple[str, ...]:
    """The name of each cell, by its index."""
    return tuple(cell_name(column, row) for row in range(size) for column in range(size))


def cell_index(name: str, size: int) -> int:
    column, row = parse_cell(name, size, size)
    return row * size + column
