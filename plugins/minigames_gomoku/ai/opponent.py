"""Gomoku's opponents."""

from collections.abc import Iterator

from minigames import Decision, Deepening, Turn

from ..rules.rules import Board
from .bridge import network_weights
from .coach import analyse
from .play.steps import Choice
from .play.swap2 import Opening
from .searches import table_for
from .settings import settings_for


def think(turn: Turn[Board], radius: int = 2) -> Iterator[Decision]:
    """Play as the level `turn.opponent`. Up to Master, it searches the points within `radius` of a stone."""
    if turn.lines:
        return analyse(turn)
    if turn.state.first_colour_seat is None:
        return Opening(turn).decisions()
    return Choice(turn, radius).decisions()


def prepare(turn: Turn[Board]) -> None:
    """Allocate the tables that are kept between moves, before the clock starts."""
    turn, _ = settings_for(turn)
    if (deepening := Deepening(turn.budget, turn.cores)).by_clock:
        network_weights()
        table_for(turn, deepening)
