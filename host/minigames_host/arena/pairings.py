"""The games of a tournament: who sits where, and from which opening."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from minigames import Chance
from minigames.rules.rules import teams_of

from ..errors import HostError
from ..play.match import Match
from ..plugins.registry import InstalledGame
from ..storage.records import TimeControl

OPENING_TRIES = 100


@frozen
class Contestant:
    opponent: str
    seconds: float | None = None
    cores: int = 1
    build: tuple[str, ...] = ()
    """The `minigames` command of another installation, if that is to make the moves."""

    def __str__(self) -> str:
        name = self.opponent if self.seconds is None else f"{self.opponent}:{self.seconds:g}"
        if self.cores > 1:
            return f"{name} on {self.cores} cores"
        return f"{name} of the other build" if self.build else name


@frozen(kw_only=True)
class Pairing:
    """One game to play. A takes `seats`, which are one team, and B takes all the others."""

    number: int
    game: str
    options: Mapping[str, Any]
    clock: TimeControl | None
    seed: int
    opening: tuple[str, ...]
    seats: tuple[int, ...]
    a: Contestant
    b: Contestant


def games_per_opening(
    installed: InstalledGame, options: Mapping[str, Any], a: Contestant, b: Contestant
) -> int:
    """If A and B are the same, changing seats would only repeat a game, so every game gets an opening of its own."""
    return 1 if a == b else len(teams_of(installed.configure(options)[0]))


def schedule(
    installed: InstalledGame,
    options: Mapping[str, Any],
    a: Contestant,
    b: Contestant,
    *,
    games: int,
    seed: int,
    book: Sequence[Sequence[str]],
    plies: int,
    clock: TimeControl | None = None,
) -> Iterator[Pairing]:
    """Each opening, a line of `book` and then random moves, is played once with A in each seat or team."""
    teams = teams_of(installed.configure(options)[0])
    if len(teams) == 1:
        raise HostError(f"{installed.game.title} has one side, so there is nobody to play against")
    group = games_per_opening(installed, options, a, b)
    used: set[tuple[str, ...]] = set()
    for count, first in enumerate(range(0, games, group)):
        chance = Chance(seed, first)
        match = Match.new(installed, options, chance.below(1 << 53))
        try:
            match.replay(book[count % len(book)] if book else ())
        except HostError as error:
            raise HostError(f"opening {count % len(book) + 1}: {error}") from None
        opening = _random_opening(match, plies, chance, used)
        for number in range(first, min(first + group, games)):
            yield Pairing(
                number=number + 1,
                game=installed.game.id,
                options=options,
                clock=clock,
                seed=match.header.seed,
                opening=opening,
                seats=teams[number % len(teams)],
                a=a,
                b=b,
            )


def _random_opening(match: Match, plies: int, chance: Chance, used: set[tuple[str, ...]]) -> tuple[str, ...]:
    """The match's moves and `plies` random ones. An opening is used again only when no new one can be found."""
    start, opening = len(match.moves), None
    for _ in range(OPENING_TRIES if plies else 1):
        while len(match.moves) < start + plies and not match.outcome:
            match.play(chance.choice(match.position.legal))
        if not match.outcome:
            opening = tuple(match.moves)
            if opening not in used:
                break
        match.rewind(start)
    if opening is None:
        raise HostError("the game is over by the end of the opening; ask for fewer opening plies")
    if opening in used:  # they have all been used, so begin another round of them
        used.clear()
    used.add(opening)
    return opening
