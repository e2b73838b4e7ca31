"""The games of a tournament: how they are paired, and how one is played."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from minigames import Chance

from ..errors import Fault, HostError
from ..match import Match
from ..records import Record, Seat
from ..registry import Entry, Registry
from ..worker.client import Question, Worker

LONGEST_GAME = 10_000
OPENING_TRIES = 100


@frozen
class Contestant:
    opponent: str
    seconds: float | None = None

    def __str__(self) -> str:
        return self.opponent if self.seconds is None else f"{self.opponent}:{self.seconds:g}"


@frozen(kw_only=True)
class Bout:
    """One game to play. A takes `seat`, and B all the others."""

    number: int
    game: str
    options: Mapping[str, Any]
    seed: int
    opening: tuple[str, ...]
    seat: int
    a: Contestant
    b: Contestant


@frozen(kw_only=True)
class Played:
    bout: Bout
    record: Record
    points: float
    """A's: 1, a half or 0."""
    seconds: tuple[list[float], list[float]]
    """A's time for each move, and B's."""
    fault: str | None


def schedule(
    entry: Entry,
    options: Mapping[str, Any],
    a: Contestant,
    b: Contestant,
    *,
    games: int,
    seed: int,
    book: Sequence[Sequence[str]],
    plies: int,
) -> Iterator[Bout]:
    """Each opening is played once with A in each seat. It is a line of `book` followed by random moves."""
    seats = len(entry.configure(options)[0].seats)
    if seats == 1:
        raise HostError(f"{entry.game.title} has one seat, so there is nobody to play against")
    for first in range(0, games, seats):
        chance = Chance(seed, first)
        match = Match.new(entry, options, chance.below(1 << 31))
        try:
            match.replay(book[first // seats % len(book)] if book else ())
        except HostError as error:
            raise HostError(f"opening {first // seats % len(book) + 1}: {error}") from None
        _extend(match, plies, chance)
        for seat in range(min(seats, games - first)):
            yield Bout(
                number=first + seat + 1,
                game=entry.game.id,
                options=options,
                seed=match.header.seed,
                opening=tuple(match.moves),
                seat=seat,
                a=a,
                b=b,
            )


def _extend(match: Match, plies: int, chance: Chance) -> None:
    start = len(match.moves)
    for _ in range(OPENING_TRIES):
        while len(match.moves) < start + plies and not match.outcome:
            match.play(chance.choice(match.position.legal))
        if not match.outcome:
            return
        match.rewind(start)
    raise HostError("the game is over by the end of the opening; ask for fewer opening plies")


def play_bout(bout: Bout, registry: Registry, worker: Worker) -> Played:
    entry = registry.entry(bout.game)
    count = len(entry.configure(bout.options)[0].seats)
    players = [bout.a if seat == bout.seat else bout.b for seat in range(count)]
    seats = [Seat(opponent=player.opponent, name=str(player)) for player in players]
    match = Match.new(entry, bout.options, bout.seed, seats)
    match.replay(bout.opening)
    seconds: tuple[list[float], list[float]] = ([], [])
    while (seat := match.turn) is not None:
        if len(match.moves) >= LONGEST_GAME:
            raise HostError(f"game {bout.number} has not ended after {LONGEST_GAME:,} moves")
        player = players[seat]
        try:
            answer = worker.think(Question.about(match, registry, player.opponent, seconds=player.seconds))
            if answer.fault:
                raise answer.fault
        except Fault as fault:
            match.resign(seat, "lost by a fault")
            points = float(seat != bout.seat)
            return Played(bout=bout, record=match.record, points=points, seconds=seconds, fault=str(fault))
        seconds[seat != bout.seat].append(answer.seconds)
        match.play(answer.decision.move)
    assert match.outcome
    others = list(match.outcome.payoffs)
    own, best = others.pop(bout.seat), max(others)
    points = 1.0 if own > best else 0.0 if own < best else 0.5
    return Played(bout=bout, record=match.record, points=points, seconds=seconds, fault=None)
