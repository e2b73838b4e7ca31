"""What the readers of both formats need."""

from collections.abc import Iterable
from typing import TextIO

from ..rules import Board, Gomoku

MAX_SIZE = 1 << 20
"""A full 19x19 game takes about 50,000 characters as JSON."""


def whole_text(file: TextIO) -> str:
    text = file.read(MAX_SIZE + 1)
    if len(text) > MAX_SIZE:
        raise ValueError("the file is over 1 MB, which is too long for a game of Gomoku")
    return text


def replay(rules: Gomoku, moves: Iterable[tuple[str, str]]) -> Board:
    """The board after some moves. Each comes with its place in the file, to name it if it is impossible."""
    board = rules.start(0)
    taken = set()
    for move, where in moves:
        if board.winning_line:
            raise ValueError(f"{where} comes after the game was won")
        if move in taken:
            raise ValueError(f"{where} is on a point that is already taken")
        taken.add(move)
        board = rules.play(board, move)
    return board
