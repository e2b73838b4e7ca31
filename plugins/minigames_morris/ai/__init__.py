"""The five levels: one search, at several depths and degrees of care."""

from collections.abc import Iterator

from minigames import Decision, Deepening, Turn

from ..board import Board
from .analysis import analyse
from .endings.supply import prepare_tables
from .play import play
from .searches import network, table_for
from .styles import style_for


def think(turn: Turn[Board]) -> Iterator[Decision]:
    return analyse(turn) if turn.lines else play(turn)


def prepare(turn: Turn[Board]) -> None:
    """Make ready, off the clock, whatever the search keeps from move to move."""
    turn, _ = style_for(turn)
    prepare_tables(turn)
    if Deepening(turn.budget).by_clock:
        network()
        table_for(turn)
