"""The scripted beginner's idea of a good move: one that lengthens its own rows."""

import math

from minigames import parse_cell
from minigames_gomoku.rules.notation import CHOICES
from minigames_gomoku.rules.points import DIRECTIONS


def greed(rules, state, move):
    if move in CHOICES:
        return math.inf if move == "black" else 0  # it has more stones
    column, row = parse_cell(move, state.size, state.size)

    def run(dx, dy):
        x, y, length = column + dx, row + dy, 0
        while 0 <= x < state.size and 0 <= y < state.size and state.stone(x, y) == state.to_move:
            x, y, length = x + dx, y + dy, length + 1
        return length

    off_centre = max(abs(column - state.size // 2), abs(row - state.size // 2)) / state.size
    return sum((run(dx, dy) + run(-dx, -dy)) ** 2 for dx, dy in DIRECTIONS) - off_centre
