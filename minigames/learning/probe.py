"""Random games, from which the learner finds out what a state is made of."""

import time
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from ..rules.dice import Draws, RandomDice, drawing_from
from ..rules.rules import Outcome, Rules
from ..search.knowledge import playout_policy
from ..search.survey import LONGEST_PLAYOUT, checked_outcome

MOST_GAMES, MOST_PLIES, MOST_SECONDS = 200, 8000, 4.0
"""No game is begun after this many games or plies. The processor time limits only the slowest rules."""
SEED_BITS = 62


class Step(NamedTuple):
    state: Any
    seat: int
    move: str
    after: Any
    choices: int
    draws: Draws
    """What had been drawn from `Chance` before the move."""


class ProbeGame(NamedTuple):
    steps: list[Step]
    outcome: Outcome | None


def probe_games(rules: Rules[Any]) -> list[ProbeGame]:
    games: list[ProbeGame] = []
    plies, random, deadline = 0, Random(0), time.thread_time() + MOST_SECONDS
    while not games or (len(games) < MOST_GAMES and plies < MOST_PLIES and time.thread_time() < deadline):
        games.append(_random_game(rules, random, deadline))
        plies += len(games[-1].steps) + 1
    return [game for game in games if game.steps]


def _random_game(rules: Rules[Any], random: Random, deadline: float) -> ProbeGame:
    dice, policy = RandomDice({}, random), playout_policy(rules)
    steps: list[Step] = []
    with drawing_from(dice):
        state = rules.start(random.getrandbits(SEED_BITS))
        while (moves := rules.moves(state)) and len(steps) < LONGEST_PLAYOUT:
            move = policy(state, moves, random) if policy else random.choice(moves)
            draws = steps[-1].draws if steps and len(steps[-1].draws) == len(dice.draws) else dict(dice.draws)
            steps.append(Step(state, rules.turn(state), move, rules.play(state, move), len(moves), draws))
            state = steps[-1].after
            if time.thread_time() > deadline + MOST_SECONDS:
                break
        return ProbeGame(steps, checked_outcome(rules, state))


def all_steps(games: list[ProbeGame]) -> Iterator[Step]:
    return (step for game in games for step in game.steps)


def some_steps(games: list[ProbeGame], count: int) -> list[Step]:
    steps = list(all_steps(games))
    return Random(0).sample(steps, min(count, len(steps)))
