"""Playing one game for the report, and noting what happened in it."""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from math import inf
from typing import Any

from attrs import frozen

from minigames import Chance, Decision, Outcome
from minigames.rules.simultaneous import build_view

from ...arena.games import LONGEST_GAME, has_chance
from ...errors import Fault, HostError
from ...play.match import Match
from ...plugins.registry import Registry
from ...worker.client import Worker
from .players import Players

UNFINISHED = f"stopped unfinished after {LONGEST_GAME:,} moves"
OPENING_STREAM = 0xBA1A
"""Keeps the choice of an opening apart from the game's own dice."""
OPENING_LINES = 8
LONGEST_OPENING = 20
SOUND_MARGIN = 0.05
"""A varied opening may use any move that its player scores within this of the best."""


@frozen(kw_only=True)
class Trial:
    """One game to play."""

    game: str
    options: Mapping[str, Any]
    seed: int
    players: tuple[str, ...]
    """The opponent in each seat."""
    is_trained: bool = False
    """Whether the levels come from a trained file."""
    first_move: str | None = None
    openings: int = 1
    """The first moves are varied until they could have led to this many openings."""
    seconds: float = inf
    """After this long the game is given up."""
    tallied: bool = False
    """Whether to count the moves that were on offer, which takes time."""


@frozen
class Tally:
    """What the players chose from in one game. A position with a single move is no choice, and is left out."""

    chosen: Counter[str]
    expected: Mapping[str, float]
    """How often random play would have chosen each move that was on offer."""
    picked: Counter[str]
    """By the view's steps, such as cells."""
    offered: Counter[str]
    """For each step, the turns on which it could be picked."""


@frozen(kw_only=True)
class Played:
    trial: Trial
    moves: tuple[str, ...]
    movers: tuple[int, ...]
    estimates: tuple[float | None, ...]
    """The payoff that the mover expected at each move."""
    branching: float
    outcome: Outcome
    """A draw if the game was given up."""
    identity: Hashable
    """Equal for two games if one only repeats the other."""
    seconds: float
    tally: Tally | None


def distinct(games: Iterable[Played]) -> int:
    """A game that was played twice is no new evidence, so intervals count it once."""
    return len({game.identity for game in games})


@cache
def _players(registry: Registry, game: str, options: str, is_trained: bool) -> Players:
    values, installed = json.loads(options), registry.game(game)
    under = installed.under(values) if is_trained else installed.untrained_under(values)
    if is_trained and not under.trained:
        raise HostError(f"a machine that plays the games lacks the trained file of {installed.game.title}")
    return Players(registry, under, values)


def play_trial(trial: Trial, registry: Registry, _: Worker) -> Played:
    players = _players(registry, trial.game, json.dumps(dict(trial.options)), trial.is_trained)
    began = time.monotonic() - players.setup_seconds

    def elapsed() -> float:
        return time.monotonic() - players.setup_seconds - began

    match = Match.new(registry.game(trial.game), trial.options, trial.seed)
    if match.outcome:
        raise HostError(f"{match.game.title} is over before its first move, with the seed {trial.seed}")
    try:
        estimates = _play_out(trial, match, players, elapsed)
    except Fault as error:
        raise HostError(f"{error} (at move {len(match.moves) + 1}, with the seed {trial.seed})") from None
    match.draw(UNFINISHED, "abort")
    assert match.outcome
    positions = match.positions[:-1]
    return Played(
        trial=trial,
        moves=tuple(match.moves),
        movers=tuple(position.turn or 0 for position in positions),
        estimates=tuple(estimates),
        branching=sum(len(position.legal) for position in positions) / len(positions),
        outcome=match.outcome,
        identity=(trial.players, trial.seed if has_chance(match) else None, tuple(match.moves)),
        tally=_tally(match) if trial.tallied else None,
        seconds=elapsed(),
    )


def _play_out(
    trial: Trial, match: Match, players: Players, elapsed: Callable[[], float]
) -> list[float | None]:
    """Returns the movers' estimates."""
    estimates: list[float | None] = []
    if trial.first_move in match.position.legal:
        match.play(trial.first_move or "")
        estimates.append(None)
    chance, openings = Chance(trial.seed, OPENING_STREAM), 1
    while not match.outcome and len(match.moves) < LONGEST_GAME:
        legal = match.position.legal
        is_varied = openings < trial.openings and len(match.moves) < LONGEST_OPENING and len(legal) > 1
        decision = players.decide(match, trial.players[match.mover()], OPENING_LINES if is_varied else 0)
        moves = _sound_moves(decision, legal) if is_varied else [decision.move]
        openings *= len(moves)
        match.play(chance.choice(moves))
        estimates.append(decision.score)
        if elapsed() > trial.seconds:
            break
    return estimates


def _sound_moves(decision: Decision, legal: Sequence[str]) -> Sequence[str]:
    """If the player weighs no other move, any may be sound."""
    if decision.score is None or not decision.alternatives:
        return legal
    least = decision.score - SOUND_MARGIN
    return [decision.move, *(other.move for other in decision.alternatives if other.score >= least)]


def _tally(match: Match) -> Tally:
    choices = [
        (position, move)
        for position, move in zip(match.positions, match.moves, strict=False)
        if len(position.legal) > 1
    ]
    expected: defaultdict[str, float] = defaultdict(float)
    for position, _ in choices:
        for move in position.legal:
            expected[move] += 1 / len(position.legal)
    tally = Tally(Counter(move for _, move in choices), expected, Counter(), Counter())
    # The report names a faulty view when it draws the board.
    with suppress(Fault), match.installed.plugin.guard("its view"):
        view = build_view(match.game.view, match.rules)
        for position, chosen in choices:
            seen = match.rules.observe(position.state, position.turn)
            steps = {move: set(map(str, view.steps(seen, move))) for move in position.legal}
            tally.picked.update(steps.get(chosen, ()))
            tally.offered.update(set().union(*steps.values()))
    return tally
