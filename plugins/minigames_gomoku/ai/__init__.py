"""Gomoku's opponents."""

from collections.abc import Iterator

from minigames import Decision, Turn

from ..rules import Board
from .steps import Choice


def think(turn: Turn[Board], radius: int = 2) -> Iterator[Decision]:
    """Play as the level `turn.opponent`. Up to Master, it searches the points within `radius` of a stone."""
    return Choice(turn, radius).decisions()
