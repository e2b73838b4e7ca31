"""From a player's choices to a new match."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from ..errors import HostError
from ..plugins.kernels import learner_is_interpreted
from ..plugins.registry import InstalledGame, Registry, find_by_name
from ..storage.records import Record, Seat, TimeControl, Unrated
from .match import Match

HUMAN = "human"
RATING_STEP = 100


def level_options(installed: InstalledGame, level: str | None) -> Mapping[str, Any]:
    return installed.levels[level].options if level in installed.levels else {}


def level_named(registry: Registry, installed: InstalledGame, name: str) -> str:
    """The id of the level, rating or other opponent that a person means."""
    return registry.opponent_named(
        installed, name, also=list(installed.levels), what=f"{installed.game.title} level"
    )


def seat_named(names: Sequence[str], side: str) -> int:
    """The seat that a person means by a side's name, or by its number from 1."""
    numbered = {str(seat + 1): seat for seat in range(len(names))}
    return find_by_name(side, {name.lower(): seat for seat, name in enumerate(names)} | numbered, "side")


def new_match(
    registry: Registry,
    installed: InstalledGame,
    options: Mapping[str, Any],
    *,
    level: str | None = None,
    side: str | int = 0,
    players: Sequence[str] = (),
    seed: int | None = None,
    challenge: str | None = None,
    clock: TimeControl | None = None,
    rated: bool = True,
) -> Match:
    """A person on `side` against `level`, unless `players` says who sits where (the last fills the rest)."""
    installed = installed.under(options)
    game = installed.game
    opponents = list(registry.opponents(installed))
    if level is not None:
        level = level_named(registry, installed, level)
    elif game.levels:
        level = game.levels[0].id
    options = {**level_options(installed, level), **options}
    names = installed.configure(options)[0].seats
    if len(players) > len(names):
        raise HostError(f"{game.title} has {len(names)} seats here ({', '.join(names)}), not {len(players)}")
    if players:
        players = [registry.opponent_named(installed, name, also=[HUMAN], what="player") for name in players]
        players += [players[-1]] * (len(names) - len(players))
    else:
        own = seat_named(names, str(side + 1) if isinstance(side, int) else side)
        rival = level if level and (level in opponents or level not in installed.levels) else HUMAN
        players = [HUMAN if seat == own else rival for seat in range(len(names))]
    rivals = set(players) - {HUMAN}
    if len(names) > 1 and rivals != {level} and not level_options(installed, level):
        level = rivals.pop() if len(rivals) == 1 else None
    elif len(names) == 1 and not level_options(installed, level) and challenge is None:
        level = None
    seats = [Seat(opponent=None if player == HUMAN else player) for player in players]
    unrated: Unrated | None = "choice" if not rated else None if seed is None else "seed"
    return _begin(installed, options, seed, seats, unrated, level=level, challenge=challenge, clock=clock)


def shared_match(installed: InstalledGame, header: Record, seed: int | None = None) -> Match:
    """A match at its start on the terms of an invitation or a tournament. Nobody has seen a seed that is not given."""
    return _begin(
        installed.under(header.options),
        header.options,
        seed,
        [Seat(opponent=seat.opponent) for seat in header.seats],
        header.unrated,
        level=header.level,
        clock=header.clock,
        shared=len(header.people) > 1,
    )


def rematch(match: Match) -> Match:
    """The same game, players and clock, with a new seed."""
    return _again(match, match.header.options, match.header.first_seats, match.header.level)


def _again(match: Match, options: Mapping[str, Any], seats: Sequence[Seat], level: str | None) -> Match:
    header = match.header
    unrated = header.unrated if header.unrated == "choice" else None
    return _begin(match.installed, options, None, seats, unrated, level=level, clock=header.clock)


def _begin(
    installed: InstalledGame,
    options: Mapping[str, Any],
    seed: int | None,
    seats: Sequence[Seat],
    unrated: Unrated | None,
    **fields: Any,
) -> Match:
    scale = installed.scale
    if (
        not unrated
        and scale
        and any(scale.needs_speed(seat.opponent) for seat in seats)
        and (installed.is_interpreted or (installed.trained and learner_is_interpreted()))
    ):
        unrated = "engine"
    return Match.new(installed, options, seed, seats, unrated=unrated, **fields)


def level_above(match: Match) -> str | None:
    """The next level up, or a somewhat higher rating, if one person played the game at a level or a rating."""
    header, levels, scale = match.header, list(match.installed.levels), match.installed.scale
    if header.lone_person is None or header.campaign:
        return None
    if header.level in levels[:-1]:
        return levels[levels.index(header.level) + 1]
    rating = scale.rating_of(header.level) if scale else None
    return str(scale.clamp(rating + RATING_STEP)) if scale and rating and rating < scale.highest else None


def next_level(match: Match) -> Match:
    """A rematch at the next level up."""
    header, installed = match.header, match.installed
    if (level := level_above(match)) is None:
        raise HostError("there is no next level")
    options = {**header.options, **level_options(installed, level)}
    has_opponent = level not in installed.levels or installed.levels[level].opponent is not None
    seats = [
        evolve(seat, opponent=level) if seat.opponent and has_opponent else seat
        for seat in header.first_seats
    ]
    return _again(match, options, seats, level)


def retry(match: Match, ply: int) -> Match:
    """A new game from the position after `ply` moves. A person takes the seat that is to move."""
    header, turn = match.header, match.positions[ply].turn
    seats = list(header.first_seats)
    if header.imported or turn is None or seats[turn].opponent:
        rival = header.level or default_opponent(match.installed)
        seats = [Seat(opponent=None if seat == turn else rival) for seat in range(len(seats))]
    fresh = Match.new(match.installed, header.options, header.seed, seats, level=header.level, assisted=True)
    fresh.replay(match.moves[:ply])
    return fresh


def default_opponent(installed: InstalledGame) -> str | None:
    """The middle level, for a computer's seat in a game that came from elsewhere."""
    levels = [level.id for level in installed.game.levels if level.opponent]
    return levels[len(levels) // 2] if levels else None
