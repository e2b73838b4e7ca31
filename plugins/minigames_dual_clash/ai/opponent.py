"""Dual Clash's computer players."""

from collections.abc import Iterator

from minigames import Decision, Deepening, Turn

from ..board import Board
from ..rules.rules import DualClash
from .coach.analysis import Analysis
from .networks import network_for
from .odds import odds
from .play.choice import play
from .searches import table_for
from .settings import settings_for


def think(turn: Turn[Board]) -> Iterator[Decision]:
    assert isinstance(turn.rules, DualClash)
    return Analysis(turn.rules, turn).decisions() if turn.lines else play(turn.rules, turn)


def prepare(turn: Turn[Board]) -> None:
    """Allocate the tables that are kept between moves, before the clock starts."""
    assert isinstance(turn.rules, DualClash)
    odds(turn.rules.options.resolution, len(turn.rules.seats))
    limited, _ = settings_for(turn, turn.rules.options)
    if Deepening(limited.budget).by_clock:
        table_for(turn.rules, limited)
        network_for(turn.rules.options)
