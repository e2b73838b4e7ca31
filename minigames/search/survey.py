"""A few random games, which show what the rules do not declare: how wide the game is, and how it is scored.

They are played from the start with the search's own dice, so they tell nothing about the game on the table.
"""

import time
from collections.abc import Callable, Iterator
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from ..contract import check_outcome
from ..rules.dice import RandomDice, drawing_from
from ..rules.rules import Outcome, Rules, score_direction
from ..rules.values import field_names
from .knowledge import playout_policy

LONGEST_PLAYOUT = 2000
"""A playout that has not ended by this many plies counts as a draw."""
MOST_GAMES, MOST_PLIES, MOST_SECONDS = 24, 2000, 2.0
"""No game is begun after this many games or plies. The processor time limits only the very slowest rules."""
SHUFFLE = 8
"""A move that draws from `Chance` this many times is taken to deal cards."""
DEEPEST_FIELD = 3

Standing = tuple[int, ...]


class RandomGame(NamedTuple):
    states: list[Any]
    outcome: Outcome | None
    declared: dict[int, Standing]
    """By the index of its state, the standing after each deal that `round_end` reported."""
    lowest_wins: bool
    shuffles: set[int]
    choices: int
    rolled: bool


class Survey(NamedTuple):
    outcomes: list[Outcome]
    branching: float
    has_chance: bool
    direction: int
    """1 if a high score is good, -1 if a low one is, and 0 if the scores do not decide the game."""
    standings: list[list[Standing]]
    """For each game, the standing after each deal. It is empty unless some game went on after a deal."""
    read_standing: Callable[[Any], Standing] | None
    """Reads the field of a state that holds the standing, if there is one that changes only as a deal ends."""


def checked_outcome(rules: Rules[Any], state: Any) -> Outcome | None:
    """A search is often the first to reach an ending, so it must report an invalid outcome."""
    outcome = rules.outcome(state)
    if outcome is not None and len(outcome.payoffs) != len(rules.seats):
        check_outcome(outcome, len(rules.seats))
    return outcome


def survey(rules: Rules[Any]) -> Survey:
    games: list[RandomGame] = []
    plies, random, deadline = 0, Random(0), time.thread_time() + MOST_SECONDS
    while len(games) < MOST_GAMES and plies < MOST_PLIES and time.thread_time() < deadline:
        games.append(_random_game(rules, random, deadline))
        plies += len(games[-1].states)
    outcomes = [game.outcome for game in games if game.outcome]
    reader = _standing_reader(games)
    if declaring := [game for game in games if game.declared]:
        direction = -1 if declaring[0].lowest_wins else 1
        standings = [list(game.declared.values()) for game in declaring]
    else:
        directions = set(map(score_direction, outcomes)) - {0}
        direction = directions.pop() if len(directions) == 1 else 0
        standings = [list(_changes(game, reader).values()) for game in games] if reader and direction else []
    if all(len(deals) < 2 for deals in standings):
        standings, reader = [], None
    return Survey(
        outcomes=outcomes,
        branching=sum(game.choices for game in games) / plies,
        has_chance=any(game.rolled for game in games),
        direction=direction,
        standings=[deals for deals in standings if deals],
        read_standing=reader,
    )


def _random_game(rules: Rules[Any], random: Random, deadline: float) -> RandomGame:
    dice, policy = RandomDice({}, random), playout_policy(rules)
    declared: dict[int, Standing] = {}
    shuffles: set[int] = set()
    choices, lowest_wins = 0, False
    with drawing_from(dice):
        states = [state := rules.start(0)]
        opening_draws = len(dice.draws)
        while (
            (moves := rules.moves(state)) and len(states) < LONGEST_PLAYOUT and time.thread_time() < deadline
        ):
            choices += len(moves)
            move, draws = policy(state, moves, random) if policy else random.choice(moves), len(dice.draws)
            after = rules.play(state, move)
            if len(dice.draws) >= draws + SHUFFLE:
                shuffles.add(len(states))
            if (end := rules.round_end(state, move, after)) and end.kind == "deal" and end.standing:
                declared[len(states)], lowest_wins = end.standing, end.lowest_wins
            states.append(state := after)
        outcome = checked_outcome(rules, state)
    return RandomGame(
        states, outcome, declared, lowest_wins, shuffles, choices, len(dice.draws) > opening_draws
    )


def _standing_reader(games: list[RandomGame]) -> Callable[[Any], Standing] | None:
    """Where the rules report no deals, the standing is the field that becomes `Outcome.scores`.

    It must change only as the cards are shuffled or the game ends.
    """
    is_declared = any(game.declared for game in games)

    def fits(game: RandomGame, reader: Callable[[Any], Standing]) -> bool:
        changes, last = _changes(game, reader), len(game.states) - 1
        if is_declared:
            return changes.items() <= game.declared.items() and all(
                reader(game.states[index]) == standing for index, standing in game.declared.items()
            )
        ends_right = game.outcome is None or reader(game.states[last]) == game.outcome.scores
        return ends_right and changes.keys() <= game.shuffles | {last}

    if not (is_declared or any(game.shuffles and game.outcome for game in games)):
        return None
    for path in _tuple_fields(games[0].states[0], DEEPEST_FIELD):
        try:
            if all(fits(game, attrgetter(path)) for game in games):
                return attrgetter(path)
        except AttributeError:  # not every state has this field
            continue
    return None


def _changes(game: RandomGame, reader: Callable[[Any], Standing]) -> dict[int, Standing]:
    values = list(map(reader, game.states))
    return {index: value for index, value in enumerate(values) if index and value != values[index - 1]}


def _tuple_fields(value: Any, depth: int) -> Iterator[str]:
    """The dotted names of the fields that hold tuples of whole numbers."""
    for name in field_names(type(value)):  # type: ignore[arg-type]
        part = getattr(value, name)
        if isinstance(part, tuple) and all(isinstance(item, int) for item in part):
            yield name
        elif depth > 1:
            yield from (f"{name}.{rest}" for rest in _tuple_fields(part, depth - 1))
