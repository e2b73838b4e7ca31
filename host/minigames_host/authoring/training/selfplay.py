"""Games between opponents that think in this process, for work that needs a great many of them."""

import time
from collections.abc import Sequence
from copy import copy
from math import inf
from typing import Any

from attrs import evolve

from minigames import Chance, Decision, Opponent
from minigames.contract import position_of, require, turn_for

from ...play.match import Match
from ...worker.turn_seeds import turn_seed

UNHURRIED = 600
"""The seconds for a search that its depth or nodes limit, so that a busy machine gets the same answer."""


class OutOfTime(Exception):
    """The work in hand is dropped, since its time has run out."""


def decide(
    match: Match,
    opponent: Opponent,
    *,
    seconds: float = UNHURRIED,
    nodes: int | None = None,
    until: float = inf,
    **fields: Any,
) -> Decision:
    """The opponent's last word on the match's position. `fields` are those of `Turn`.

    Raises OutOfTime if the monotonic clock passes `until`.
    """
    turn = turn_for(match.game, match.rules, match.position, match.moves, opponent, seconds)
    budget = evolve(turn.budget, nodes=nodes or turn.budget.nodes)
    fields = {"seed": turn_seed(match.header.seed, len(match.moves)), **fields}
    turn = evolve(turn, budget=budget, cancelled=lambda: time.monotonic() > until, **fields)
    if opponent.prepare:
        opponent.prepare(turn)
    decisions = list(opponent.think(evolve(turn, started=time.monotonic())))
    if turn.cancelled():
        raise OutOfTime
    require(decisions, "think() must yield a Decision", decisions)
    return decisions[-1]


def after(match: Match, line: Sequence[str]) -> Match:
    """A copy with more moves. It has the same rules object, so whatever a search keeps for that serves it too."""
    later = copy(match)
    later.adopt(match.moves, match.positions)
    later.replay(line)
    return later


def restarted(match: Match, seed: int) -> Match:
    """A new game with the same rules object."""
    fresh = copy(match)
    fresh.header = evolve(match.header, seed=seed)
    fresh.adopt([], [position_of(match.rules, match.rules.start(seed))])
    return fresh


def play_at_random(match: Match, plies: int) -> None:
    chance = Chance(match.header.seed)
    while len(match.moves) < plies and not match.outcome:
        match.play(chance.choice(match.position.legal))


def random_opening(match: Match, seed: int, plies: int) -> Match:
    """A new game after some random moves. A very short game gets fewer, so that half of it is left to play."""
    trial = restarted(match, seed)
    play_at_random(trial, 2 * plies)
    kept = len(trial.moves) // 2
    trial.adopt(trial.moves[:kept], trial.positions[: kept + 1])
    return trial
