"""What each kind of rival likes in a move. A style's id is the name of its function."""

from ..rules.board import Board
from ..rules.notation import Move
from ..rules.rules import Morris


def mills(rules: Morris, state: Board, move: str) -> float:
    target = Move.of(move).target
    after = rules.play(state, move)
    lines = [[after.man(point) for point in line] for line in rules.variant.geometry.lines_through[target]]
    return sum(men.count(state.to_move) ** 2 for men in lines if 1 - state.to_move not in men)


def blocking(rules: Morris, state: Board, move: str) -> float:
    return -_room(rules, rules.play(state, move), 1 - state.to_move)


def roaming(rules: Morris, state: Board, move: str) -> float:
    return _room(rules, rules.play(state, move), state.to_move)


def _room(rules: Morris, state: Board, seat: int) -> int:
    """How many slides a side's men have."""
    neighbours = rules.variant.geometry.neighbours
    return sum(state.man(point) is None for man in state.men(seat) for point in neighbours[man])
