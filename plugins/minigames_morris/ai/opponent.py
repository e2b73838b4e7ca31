"""The five levels. They share one search, with different depths and handicaps."""

from collections.abc import Iterator

from minigames import Decision, Deepening, Turn

from ..rules.board import Board
from .coach.analysis import analyse
from .endings.supply import prepare_tables
from .play.choice import play
from .searches import network, table_for
from .settings import settings_for


def think(turn: Turn[Board]) -> Iterator[Decision]:
    return analyse(turn) if turn.lines else play(turn)


def prepare(turn: Turn[Board]) -> None:
    """Allocate the tables that are kept between moves, before the clock starts."""
    turn, _ = settings_for(turn)
    prepare_tables(turn)
    if Deepening(turn.budget).by_clock:
        network()
        table_for(turn)
