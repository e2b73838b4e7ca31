"""A rival's style: of the moves that its level might play, it picks the one that it likes best."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from minigames import Chance, Decision, Opponent, PlayingStyle, Turn

EXTRA_SEARCHES = 3
"""How many more times the level is asked for a move, each time with a different seed."""
SCORE_TOLERANCE = 0.05
"""A move counts only if its score is this near to the first one's, so that a style leaves the strength as it is."""
TIME_SHARE = 0.25
"""Once this share of the time has gone, the level is not asked again."""


def think_in_style(opponent: Opponent, style: PlayingStyle, turn: Turn[Any]) -> Iterator[Decision]:
    first = None
    for first in opponent.think(turn):
        yield first
    if first is None or first.score is None:
        return
    candidates, chance = [first], Chance(turn.seed)
    while len(candidates) <= EXTRA_SEARCHES and turn.remaining() > (1 - TIME_SHARE) * turn.budget.seconds:
        *_, other = first, *opponent.think(evolve(turn, seed=chance.below(1 << 31)))
        if turn.expired():
            break
        is_near = other.score is not None and abs(other.score - first.score) <= SCORE_TOLERANCE
        candidates.append(other if is_near else first)
    yield max(candidates, key=lambda decision: style.appeal(turn.rules, turn.state, decision.move))
