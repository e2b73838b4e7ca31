"""Gomoku's rules."""

from functools import cache

from attrs import frozen

from minigames import IllegalMove, Outcome, Rules, cell_name, parse_cell

from .notation import NOT_STONES, is_result, split_words
from .options import Options

EMPTY = "."
STONES = "XO"
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


@frozen(kw_only=True)
class Board:
    """A position. Skins and opponents may rely on `size`, `to_move`, `winning_line` and `stone`."""

    size: int
    points: str
    """One of `.XO` for each point, at index `row * size + column`; row 0 is the bottom."""
    to_move: int = 0
    winning_line: tuple[str, ...] = ()
    """The names of the points that won the game."""

    def stone(self, column: int, row: int) -> int | None:
        """The seat whose stone is on a point, counted from 0 at the bottom left."""
        point = self.points[row * self.size + column]
        return None if point == EMPTY else STONES.index(point)

    def is_free(self, point: str) -> bool:
        """Whether a point is empty. It must be named as `point_names` names it."""
        return self.points[_indices(self.size)[point]] == EMPTY

    def __str__(self) -> str:
        starts = range(0, len(self.points), self.size)
        return "/".join(self.points[start : start + self.size] for start in reversed(starts))


@cache
def point_names(size: int) -> tuple[str, ...]:
    """The name of each point, by its index."""
    return tuple(cell_name(column, row) for row in range(size) for column in range(size))


@cache
def _indices(size: int) -> dict[str, int]:
    return {name: index for index, name in enumerate(point_names(size))}


class Gomoku(Rules[Board]):
    seats = ("White", "Red")

    def __init__(self, options: Options) -> None:
        self.size = options.size
        self.exact = options.rule == "exact"

    def start(self, seed: int) -> Board:
        return Board(size=self.size, points=EMPTY * self.size**2)

    def turn(self, state: Board) -> int:
        return state.to_move

    def moves(self, state: Board) -> list[str]:
        if state.winning_line:
            return []
        return [
            name for name, point in zip(point_names(self.size), state.points, strict=True) if point == EMPTY
        ]

    def play(self, state: Board, move: str) -> Board:
        column, row = parse_cell(move, self.size, self.size)
        index = row * self.size + column
        points = state.points[:index] + STONES[state.to_move] + state.points[index + 1 :]
        line = self._winning_line(points, column, row)
        return Board(size=self.size, points=points, to_move=1 - state.to_move, winning_line=line)

    def outcome(self, state: Board) -> Outcome | None:
        if line := state.winning_line:
            count = "five" if len(line) == 5 else len(line)
            return Outcome.win(1 - state.to_move, f"{count} in a row, {line[0]} to {line[-1]}")
        return None if EMPTY in state.points else Outcome.draw("the board is full")

    def parse(self, state: Board, text: str) -> str:
        column, row = parse_cell(text, self.size, self.size)
        if state.stone(column, row) is not None:
            raise IllegalMove(f"{cell_name(column, row)} is already taken")
        return cell_name(column, row)

    def split_moves(self, text: str) -> list[str]:
        return [word for word in split_words(text) if not is_result(word) and word.lower() not in NOT_STONES]

    def _winning_line(self, points: str, column: int, row: int) -> tuple[str, ...]:
        size, stone = self.size, points[row * self.size + column]

        def holds(x: int, y: int) -> bool:
            return 0 <= x < size and 0 <= y < size and points[y * size + x] == stone

        for dx, dy in DIRECTIONS:
            x, y = column, row
            while holds(x - dx, y - dy):
                x, y = x - dx, y - dy
            line = []
            while holds(x, y):
                line.append(cell_name(x, y))
                x, y = x + dx, y + dy
            if len(line) == 5 or (len(line) > 5 and not self.exact):
                return tuple(line)
        return ()
