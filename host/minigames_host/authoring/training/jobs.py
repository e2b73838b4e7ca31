"""The work that a training run hands to its processes. A job, its arguments and its result are all pickled."""

import faulthandler
import os
import pickle
import secrets
import signal
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from statistics import median
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from attrs import evolve, field, frozen

from minigames import Budget, Challenge, Chance, Opponent
from minigames.learning import Handicap, Learner, Model, new_model, think
from minigames.rules.simultaneous import build_view
from minigames.search.objective import objective_of

from ...arena.game_process import Job
from ...errors import Fault, HostError, log
from ...play.match import Match
from ...plugins.fingerprint import fingerprint
from ...plugins.registry import RANDOM, Registry
from ...plugins.strength import scale_of
from ...plugins.trained_files import Calibration, MeasuredScale
from ...plugins.trained_levels import trained_levels
from ...worker.client import Worker
from .puzzles import Maker
from .selfplay import UNHURRIED, OutOfTime, after, decide, random_opening, restarted

P = ParamSpec("P")
R = TypeVar("R")

LONGEST_GAME, LONGEST_SOLO_GAME = 3000, 50_000
"""In plies. A longer game between sides counts as a draw, and a longer solo game is left out."""
LAST_RESORT = 1.0
"""The further seconds after which a process that could not be interrupted is ended."""
TIMED_NODES, TIMED_POSITIONS = 64, 7
SAMPLES_A_GAME = 12
OPENING_PLIES = 4
PROVED = "Win in"
"""Begins the text of a puzzle whose solution ends the game."""


@frozen
class Subject:
    """What is being trained."""

    game: str
    options: Mapping[str, Any] = field(hash=False)
    grace: float
    """The seconds for which a job may run past its time before the rules are taken to hang."""


@frozen
class Parcel:
    """A model on its way to the processes. Each unpacks it once, since the search keeps what it builds from one."""

    content: bytes = field(eq=False, repr=False)
    id: str = field(factory=secrets.token_hex)

    @classmethod
    def of(cls, model: Model) -> "Parcel":
        return cls(pickle.dumps(model))

    def model(self) -> Model:
        return _unpacked(self)


@lru_cache(maxsize=2)
def _unpacked(parcel: Parcel) -> Model:
    model: Model = pickle.loads(parcel.content)
    return model


@frozen(kw_only=True)
class Player:
    """With no model, it is the untrained search if it has `seconds`, and otherwise it moves at random."""

    model: Parcel | None = None
    nodes: int | None = None
    seconds: float | None = None
    handicap: Handicap = field(factory=Handicap)


class Table:
    """What a process keeps between jobs."""

    def __init__(self, registry: Registry, subject: Subject) -> None:
        self.installed = registry.game(subject.game).untrained_under(subject.options)
        self.match = Match.new(self.installed, subject.options, 0)
        self.rules = self.match.rules

    @cached_property
    def learner(self) -> Learner:
        return Learner(self.rules, secrets.randbits(31))

    def opening(self, seed: int, plies: int) -> Match:
        """A deal needs no random moves to make it differ from the last, and a random bid may decide the game."""
        is_dealt = self.match.has_secrets and self.rules.start(1) != self.rules.start(0)
        return random_opening(self.match, seed, 0 if is_dealt else plies)

    def opponent(self, player: Player) -> Opponent:
        budget = Budget(nodes=player.nodes, seconds=player.seconds or UNHURRIED)
        if player.model:
            thinks = partial(think, model=player.model.model(), handicap=player.handicap)
            return Opponent(id="trained", think=thinks, budget=budget)
        untrained = self.installed.untrained_opponent
        return evolve(untrained, budget=budget) if untrained and player.seconds else RANDOM


_table = lru_cache(maxsize=1)(Table)


def job(
    subject: Subject,
    limit: float,
    work: Callable[Concatenate[Table, P], R],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Job[R]:
    """`work` should take at most `limit` seconds."""
    return partial(_guarded, subject, limit, work, args, kwargs)


def _guarded(
    subject: Subject,
    limit: float,
    work: Callable[..., R],
    args: Any,
    kwargs: Any,
    registry: Registry,
    _: Worker,
) -> R:
    plugin = registry.game(subject.game).plugin
    try:
        with _time_limit(limit + subject.grace), plugin.guard("in training, its code", allow=HostError):
            return work(_table(registry, subject), *args, **kwargs)
    except _Hung as hung:
        log.warning("%s", "".join(traceback.format_exception(hung)))
        frames = traceback.extract_tb(hung.__traceback__)[:-1]
        own = [frame for frame in frames if Path(frame.filename) == plugin.path] or frames
        where = f"{own[-1].name}() in {Path(own[-1].filename).name}, line {own[-1].lineno}"
        raise Fault(
            f"plugin {plugin.name}: its code did not return within {subject.grace:g} s ({where})"
        ) from None


class _Hung(KeyboardInterrupt):
    """It passes through a plugin's `except Exception`, and through the guard."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise _Hung

    with open(os.devnull, "w") as nowhere:
        # This watchdog needs no GIL, so it ends a stuck process even after the command has been killed.
        faulthandler.dump_traceback_later(seconds + LAST_RESORT, exit=True, file=nowhere)
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGALRM, interrupt)
            signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            if hasattr(signal, "setitimer"):
                signal.setitimer(signal.ITIMER_REAL, 0)
            faulthandler.cancel_dump_traceback_later()


class Traits(NamedTuple):
    fingerprint: str
    sides: int
    has_chances: bool
    """Whether a score is an expected payoff. With stakes or a solo score, it is not."""
    suits_puzzles: bool


def traits_of(table: Table) -> Traits:
    match, rules, objective = table.match, table.rules, objective_of(table.rules)
    has_chances = len(match.teams) > 1 and not objective.is_unbounded
    has_luck = objective.has_open_dice or match.has_secrets or rules.start(1) != rules.start(0)
    suits_puzzles = has_chances and len(rules.seats) == 2 and not has_luck
    return Traits(fingerprint(rules), len(match.teams), has_chances, suits_puzzles)


def first_model(table: Table) -> Model:
    game = table.installed.game
    try:
        return new_model(table.rules, build_view(game.view, table.rules))
    except ValueError as error:
        raised_in = traceback.extract_tb(error.__traceback__)[-1].filename
        if not Path(raised_in).is_relative_to(Path(new_model.__code__.co_filename).parent):
            raise  # a fault in the rules, and no refusal
        raise HostError(f"{game.title} cannot be trained: {error}") from None


def practise(table: Table, model: Parcel, seconds: float, progress: float) -> Model:
    return table.learner.practise(pickle.loads(model.content), seconds, progress)


class Round(NamedTuple):
    """One opening and its dice, played with A on each side in turn. In a solo game, A and B each play it."""

    score: float
    """The share of its rivals that A finished ahead of, where a tie counts half."""
    wins: float
    """A's share of the first places."""
    games: int
    plies: int
    values: tuple[float, ...] = ()
    """In a solo game, A's result and then B's."""


def duel(
    table: Table, a: Player, b: Player | None, opening_plies: int, seconds: float, limit: float
) -> list[Round]:
    """Begins rounds for `seconds`, and drops one that is unfinished at `limit`. Only a solo game can do without B."""
    began, rounds = time.monotonic(), []
    opponents = [table.opponent(player) for player in (a, b) if player]
    if a.seconds:  # the first search builds the network, which must not cost it a game
        decide(table.match, opponents[0], nodes=1)
    with suppress(OutOfTime):
        while time.monotonic() < began + seconds:
            seed = secrets.randbits(31)
            if len(table.match.teams) > 1:
                rounds.append(_round(table.opening(seed, opening_plies), opponents, began + limit))
            elif played := _solo_round(restarted(table.match, seed), opponents, began + limit):
                rounds.append(played)
    return rounds


def _round(opening: Match, opponents: list[Opponent], until: float) -> Round:
    teams, score, wins, plies = opening.teams, 0.0, 0.0, 0
    for team in teams:
        seated = [opponents[seat not in team] for seat in range(len(opening.rules.seats))]
        match = _played_out(opening, seated, until, LONGEST_GAME)
        places = match.outcome.places(teams) if match.outcome else (1,) * len(seated)
        own, rivals = places[team[0]], [places[other[0]] for other in teams if other != team]
        score += sum((own < rival) + (own == rival) / 2 for rival in rivals) / len(rivals)
        wins += (own == 1) / (1 + rivals.count(1))
        plies += len(match.moves)
    return Round(score / len(teams), wins / len(teams), len(teams), plies)


def _solo_round(start: Match, opponents: list[Opponent], until: float) -> Round | None:
    values, plies = [], 0
    for opponent in opponents:
        match = _played_out(start, [opponent] * len(start.rules.seats), until, LONGEST_SOLO_GAME)
        if not match.outcome:
            return None
        values.append(match.outcome.value(0) if match.outcome.scores else match.outcome.payoffs[0])
        plies += len(match.moves)
    score = (values[0] > values[-1]) + (values[0] == values[-1]) / 2
    return Round(score, score, len(values), plies, tuple(values))


def _played_out(
    start: Match,
    seated: list[Opponent],
    until: float,
    longest: int,
    scores: list[tuple[int, float]] | None = None,
) -> Match:
    """`scores` gets each mover's seat and expected payoff."""
    match = after(start, ())
    while not match.outcome and len(match.moves) < longest:
        if len(match.position.legal) == 1 and time.monotonic() < until:
            match.play(match.position.legal[0])
            continue
        opponent = seated[match.mover()]
        decision = decide(match, opponent, seconds=opponent.budget.seconds, until=until)
        if scores is not None and decision.score is not None:
            scores.append((match.mover(), decision.score))
        match.play(decision.move)
    return match


def seconds_a_node(table: Table, model: Parcel) -> float:
    """By the processor's clock, so that a busy machine does not change it."""
    opponent, times = table.opponent(Player(model=model)), []
    decide(table.match, opponent, nodes=1)
    for number in range(TIMED_POSITIONS):
        match, began = random_opening(table.match, number, 2 * number), time.process_time()
        decide(match, opponent, nodes=TIMED_NODES, lines=1)
        times.append((time.process_time() - began) / TIMED_NODES)
    return max(median(times), 1e-5)


Forecasts = list[tuple[float, float]]
"""From one game: some scores that a player gave, each with the payoff that it then got."""


def forecasts(table: Table, player: Player, seconds: float) -> list[Forecasts]:
    until, games = time.monotonic() + seconds, []
    seated = [table.opponent(player)] * len(table.rules.seats)
    with suppress(OutOfTime):
        while time.monotonic() < until:
            scores: list[tuple[int, float]] = []
            opening = table.opening(secrets.randbits(31), OPENING_PLIES)
            if outcome := _played_out(opening, seated, until, LONGEST_GAME, scores).outcome:
                sample = Chance(opening.header.seed).shuffled(scores)[:SAMPLES_A_GAME]
                games.append([(score, outcome.payoffs[seat]) for seat, score in sample])
    return games


def find_puzzles(
    table: Table, model: Parcel, measured: MeasuredScale, calibration: Calibration, seconds: float
) -> list[Challenge]:
    levels = trained_levels(evolve(measured, is_rough=False), calibration, model.model)
    scale, coach, until = scale_of(levels), levels[-1].opponent, time.monotonic() + seconds
    assert scale and coach
    maker, options, found = Maker(scale, coach, until=until), table.match.header.options, []
    with suppress(OutOfTime):
        while time.monotonic() < until:
            seed = secrets.randbits(31)
            player = scale.opponent(Chance(seed).choice(range(measured.levels[1], measured.levels[2] + 1)))
            for fields in maker.puzzles(random_opening(table.match, seed, OPENING_PLIES), [player] * 2):
                # Short of the game's end, only the network's judgement says that the move wins.
                text = fields["text"] if fields["text"].startswith(PROVED) else "Find the best move."
                fields |= {"text": text, "moves": tuple(fields["moves"]), "options": options}
                found.append(Challenge(challenger="Puzzle", series="puzzles", **fields))
    return found
