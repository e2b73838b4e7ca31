"""The five levels: one search, at several depths and degrees of care."""

from collections.abc import Iterator

from minigames import Decision, Turn

from ..board import Board
from .analysis import analyse
from .play import play


def think(turn: Turn[Board]) -> Iterator[Decision]:
    return analyse(turn) if turn.lines else play(turn)
