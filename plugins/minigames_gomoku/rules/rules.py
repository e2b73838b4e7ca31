"""Gomoku's rules.

A stone's colour is 0 for the side that moves first and 1 for the other. Without Swap2, a seat's colour is its number.
"""

from attrs import evolve, frozen

from minigames import IllegalMove, Outcome, Rules, cell_name, parse_cell

from . import renju
from .help import help_for
from .notation import CHOICES, NOT_STONES, is_result, split_words
from .options import RENJU_SIZE, Options
from .points import DIRECTIONS, EMPTY, STONES, point_indices, point_names, with_stone

FIRST_OFFER, SECOND_OFFER = 3, 5
"""The numbers of stones after which Swap2 lets a seat choose its colour."""


@frozen(kw_only=True)
class Board:
    """A position. Skins and opponents may rely on all but `points`."""

    size: int
    points: str
    """One of `.XO` for each point, at index `row * size + column`; row 0 is the bottom."""
    to_move: int = 0
    """The colour of the next stone."""
    winning_line: tuple[str, ...] = ()
    """The names of the points that won the game."""
    first_colour_seat: int | None = 0
    """The seat that has the first colour. It is None until Swap2's choice has been made."""

    @property
    def stones(self) -> int:
        return len(self.points) - self.points.count(EMPTY)

    @property
    def offers_choice(self) -> bool:
        """Whether the seat to move may choose its colour."""
        return self.first_colour_seat is None and self.stones in (FIRST_OFFER, SECOND_OFFER)

    def stone(self, column: int, row: int) -> int | None:
        """The colour of the stone on a point, counted from 0 at the bottom left."""
        point = self.points[row * self.size + column]
        return None if point == EMPTY else STONES.index(point)

    def seat_of(self, colour: int) -> int:
        """The seat that has a colour, once colours have been chosen."""
        return colour ^ (self.first_colour_seat or 0)

    def is_free(self, point: str) -> bool:
        """Whether a point is empty. It must be named as `point_names` names it."""
        return self.points[point_indices(self.size)[point]] == EMPTY

    def __str__(self) -> str:
        starts = range(0, len(self.points), self.size)
        return "/".join(self.points[start : start + self.size] for start in reversed(starts))


class Gomoku(Rules[Board]):
    def __init__(self, options: Options) -> None:
        self.size = options.size
        self.rule = options.rule
        self.swap2 = options.opening == "swap2"
        self.black_first = self.swap2 or self.rule == "renju"
        self.colours = ("Black", "White") if self.black_first else ("White", "Red")
        self.seats = ("First", "Second") if self.swap2 else self.colours
        self.help = help_for(options)

    def start(self, seed: int) -> Board:
        return Board(size=self.size, points=EMPTY * self.size**2, first_colour_seat=None if self.swap2 else 0)

    def turn(self, state: Board) -> int:
        if state.first_colour_seat is None:
            return int(FIRST_OFFER <= state.stones < SECOND_OFFER)
        return state.seat_of(state.to_move)

    def moves(self, state: Board) -> list[str]:
        if state.winning_line:
            return []
        free = [
            name for name, point in zip(point_names(self.size), state.points, strict=True) if point == EMPTY
        ]
        if state.offers_choice:
            return [*CHOICES, *free] if state.stones == FIRST_OFFER else list(CHOICES)
        if state.to_move == 0 and (forbidden := self.forbidden(state)):
            return [name for name in free if name not in forbidden]
        return free

    def forbidden(self, state: Board) -> dict[str, str]:
        """The points that are forbidden to the first colour, each with what a stone there would make."""
        if self.rule != "renju" or state.winning_line:
            return {}
        names = point_names(self.size)
        return {names[index]: foul for index, foul in renju.forbidden_points(state.points, self.size).items()}

    def foul(self, state: Board, point: str) -> str:
        """What forbids an empty point to the colour that is to move, if anything does."""
        if self.rule != "renju" or state.to_move:
            return ""
        return renju.foul_at(state.points, self.size, point_indices(self.size)[point])

    def play(self, state: Board, move: str) -> Board:
        if move in CHOICES:
            return evolve(state, first_colour_seat=self.turn(state) ^ CHOICES.index(move))
        column, row = parse_cell(move, self.size, self.size)
        points = with_stone(state.points, row * self.size + column, state.to_move)
        return Board(
            size=self.size,
            points=points,
            to_move=1 - state.to_move,
            winning_line=self._winning_line(points, column, row),
            first_colour_seat=state.first_colour_seat,
        )

    def outcome(self, state: Board) -> Outcome | None:
        if line := state.winning_line:
            count = "five" if len(line) == 5 else len(line)
            return Outcome.win(state.seat_of(1 - state.to_move), f"{count} in a row, {line[0]} to {line[-1]}")
        if EMPTY not in state.points:
            return Outcome.draw("the board is full")
        if (
            self.rule == "renju"
            and state.to_move == 0
            and not renju.has_allowed_point(state.points, self.size)
        ):
            # Black could only pass from here on, and so could not stop a five that White has room for.
            reason = "every empty point is forbidden to Black"
            if renju.white_has_room(state.points, self.size):
                return Outcome.win(state.seat_of(1), f"{reason}, who cannot stop White's five")
            return Outcome.draw(reason)
        return None

    def parse(self, state: Board, text: str) -> str:
        word = "".join(text.lower().split()).removeprefix("take")
        if self.swap2 and word in CHOICES:
            if state.offers_choice:
                return word
            if state.first_colour_seat is None:
                raise IllegalMove("a colour is chosen after the third stone or the fifth: place a stone")
            raise IllegalMove("the colours have already been chosen")
        if state.offers_choice and state.stones == SECOND_OFFER:
            raise IllegalMove("choose a colour first: black or white")
        column, row = parse_cell(text, self.size, self.size)
        point = cell_name(column, row)
        if state.stone(column, row) is not None:
            raise IllegalMove(f"{point} is already taken")
        if foul := self.foul(state, point):
            raise IllegalMove(f"{point} is forbidden: Black may not make {foul}")
        return point

    def split_moves(self, text: str) -> list[str]:
        skipped = set(NOT_STONES).difference(CHOICES if self.swap2 else ())
        return [word for word in split_words(text) if not is_result(word) and word.lower() not in skipped]

    def _winning_line(self, points: str, column: int, row: int) -> tuple[str, ...]:
        size, stone = self.size, points[row * self.size + column]
        overline_wins = self.rule == "freestyle" or (self.rule == "renju" and stone != renju.BLACK)

        def holds(x: int, y: int) -> bool:
            return 0 <= x < size and 0 <= y < size and points[y * size + x] == stone

        for dx, dy in DIRECTIONS:
            # A five has a stone two points from this one, on one side or the other.
            index, step = row * size + column, 2 * abs(dy * size + dx)
            if points[index - step] != stone and points[index + step : index + step + 1] != stone:
                continue
            x, y = column, row
            while holds(x - dx, y - dy):
                x, y = x - dx, y - dy
            line = []
            while holds(x, y):
                line.append(cell_name(x, y))
                x, y = x + dx, y + dy
            if len(line) == 5 or (len(line) > 5 and overline_wins):
                return tuple(line)
        return ()


def rules_for(options: Options) -> Gomoku:
    """The rules of a game in the host. Only the protocols, whose clients set the board, have Renju at other sizes."""
    if options.rule == "renju" and options.size != RENJU_SIZE:
        raise ValueError(f"Renju is played on a board of size {RENJU_SIZE}, not {options.size}")
    return Gomoku(options)
