"""The pause after a trick or a deal."""

import math
import time
from typing import NamedTuple

from minigames import RoundEnd

from .match import Match

TRICK_SECONDS = 1.2
DEAL_SECONDS = 8.0
"""How long a deal is shown where no key is waited for: on a server, and to someone who only watches."""


class Pause(NamedTuple):
    ply: int
    """How many moves had been made when the round ended."""
    end: RoundEnd
    until: float
    """In seconds since the epoch. It is infinite for a pause that lasts until a key."""


def pause_after(match: Match, plies: int) -> Pause | None:
    """The pause for the last round that has ended since there were `plies` moves, if one has."""
    for ply in range(len(match.moves), plies, -1):
        if end := match.positions[ply].round_end:
            if end.kind == "trick" or match.outcome:
                seconds = TRICK_SECONDS
            else:
                seconds = math.inf if match.is_local and match.own_seats else DEAL_SECONDS
            is_empty = match.outcome and end.shown is None
            return None if is_empty else Pause(ply, end, time.time() + seconds)
    return None
