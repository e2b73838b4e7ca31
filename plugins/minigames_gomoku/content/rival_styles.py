"""What each kind of rival likes in a move. A style's id is the name of its function."""

from minigames import parse_cell

from ..rules.notation import CHOICES
from ..rules.points import DIRECTIONS
from ..rules.rules import Board, Gomoku

REACH = 3


def building(rules: Gomoku, state: Board, move: str) -> float:
    return _stones_in_line(state, move, state.to_move, DIRECTIONS)


def blocking(rules: Gomoku, state: Board, move: str) -> float:
    return _stones_in_line(state, move, 1 - state.to_move, DIRECTIONS)


def slanting(rules: Gomoku, state: Board, move: str) -> float:
    return _stones_in_line(state, move, state.to_move, DIRECTIONS[2:])


def _stones_in_line(state: Board, move: str, colour: int, directions: tuple[tuple[int, int], ...]) -> int:
    if move in CHOICES:
        return 0
    column, row = parse_cell(move, state.size, state.size)
    points = [
        (column + step * dx, row + step * dy) for dx, dy in directions for step in range(-REACH, REACH + 1)
    ]
    return sum(state.stone(x, y) == colour for x, y in points if 0 <= x < state.size and 0 <= y < state.size)
