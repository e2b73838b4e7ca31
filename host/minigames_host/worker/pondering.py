"""Thinking on the person's time."""

import time
from collections.abc import Callable
from typing import Any

from attrs import evolve

from minigames import Decision, Opponent, Turn
from minigames.contract import line_of

LONGEST_PONDER = 20.0
"""The longest time to ponder, in seconds. The limit saves the battery when the player has walked away."""


def ponder(opponent: Opponent, turn: Turn[Any], decision: Decision, cancelled: Callable[[], bool]) -> None:
    """Search the position that `decision` expects on its next turn, so that the opponent's table is ready for it.

    It takes one core, which spares the battery and leaves the others to the screen.
    """
    rules, state, seat = turn.rules, turn.state, turn.rules.turn(turn.state)
    played: tuple[str, ...] = ()
    for move in line_of(decision):
        state, played = rules.play(state, move), (*played, move)
        if rules.outcome(state):
            return
        if rules.turn(state) == seat:
            break
    else:
        return
    # The budget is unchanged, since it decides the size of the table. The start time is moved instead.
    extra = LONGEST_PONDER - turn.budget.seconds
    expected = evolve(
        turn,
        state=state,
        history=(*turn.history, *played),
        cores=1,
        cancelled=cancelled,
        started=time.monotonic() + extra,
    )
    for _ in opponent.think(expected):
        if expected.expired():
            return
