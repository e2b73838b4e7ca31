"""Gomoku's opponents."""

from collections.abc import Iterator

from minigames import Decision, Turn

from ..rules import Board
from .coach import analyse
from .steps import Choice
from .swap2 import Opening


def think(turn: Turn[Board], radius: int = 2) -> Iterator[Decision]:
    """Play as the level `turn.opponent`. Up to Master, it searches the points within `radius` of a stone."""
    if turn.lines:
        return analyse(turn)
    if turn.state.first_colour_seat is None:
        return Opening(turn).decisions()
    return Choice(turn, radius).decisions()
