"""Analysis for reviews, hints and the analysis board. Every level uses the selective search, to its own depth."""

from collections.abc import Iterator

from minigames import Decision, Turn

from ...rules.rules import Board
from .opening import OpeningCoach
from .stones import StoneCoach


def analyse(turn: Turn[Board]) -> Iterator[Decision]:
    coach = OpeningCoach(turn) if turn.state.first_colour_seat is None else StoneCoach(turn)
    return coach.decisions()
