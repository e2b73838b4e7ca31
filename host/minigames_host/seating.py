"""From a player's choices to a new match."""

from collections.abc import Mapping, Sequence
from typing import Any

from .errors import HostError
from .match import Match
from .records import Seat
from .registry import Entry, Registry, named

HUMAN = "human"


def level_options(entry: Entry, level: str | None) -> Mapping[str, Any]:
    return entry.levels[level].options if level in entry.levels else {}


def level_named(registry: Registry, entry: Entry, name: str) -> str:
    """The id of the level, or other opponent, that a person means."""
    return named(
        name, {id: id for id in [*entry.levels, *registry.opponents(entry)]}, f"{entry.game.title} level"
    )


def new_match(
    registry: Registry,
    entry: Entry,
    options: Mapping[str, Any],
    *,
    level: str | None = None,
    side: str | int = 0,
    players: Sequence[str] = (),
    seed: int | None = None,
    challenge: str | None = None,
) -> Match:
    """A person on `side` against `level`, unless `players` says who sits where (the last fills the rest)."""
    game = entry.game
    opponents = list(registry.opponents(entry))
    if level is not None:
        level = level_named(registry, entry, level)
    elif game.levels:
        level = game.levels[0].id
    options = {**level_options(entry, level), **options}
    names = entry.configure(options)[0].seats
    if len(players) > len(names):
        raise HostError(f"{game.title} has {len(names)} seats here ({', '.join(names)}), not {len(players)}")
    if players:
        known = {id: id for id in [HUMAN, *opponents]}
        players = [named(player, known, "player") for player in players]
        players += [players[-1]] * (len(names) - len(players))
    else:
        numbered = {str(seat + 1): seat for seat in range(len(names))}
        side = str(side + 1) if isinstance(side, int) else side
        own = named(side, {name.lower(): seat for seat, name in enumerate(names)} | numbered, "side")
        rival = level if level in opponents else HUMAN
        players = [HUMAN if seat == own else rival for seat in range(len(names))]
    rivals = set(players) - {HUMAN}
    if len(names) > 1 and rivals != {level} and not level_options(entry, level):
        level = rivals.pop() if len(rivals) == 1 else None
    elif len(names) == 1 and not level_options(entry, level) and challenge is None:
        level = None
    seats = [Seat(opponent=None if player == HUMAN else player) for player in players]
    return Match.new(entry, options, seed, seats, level=level, challenge=challenge)


def rematch(match: Match) -> Match:
    """The same game and players, with fresh luck."""
    header = match.header
    return Match.new(match.entry, header.options, seats=header.seats, level=header.level)


def retry(match: Match, ply: int) -> Match:
    """A new game from the position after `ply` moves. Whoever erred there is a person."""
    header, turn = match.header, match.positions[ply].turn
    seats = list(header.seats)
    if header.imported or turn not in header.people:
        rival = header.level or default_opponent(match.entry)
        seats = [Seat(opponent=None if seat == turn else rival) for seat in range(len(seats))]
    fresh = Match.new(match.entry, header.options, header.seed, seats, level=header.level, assisted=True)
    fresh.replay(match.moves[:ply])
    return fresh


def default_opponent(entry: Entry) -> str | None:
    """The middle level, for a computer's seat in a game that came from elsewhere."""
    levels = [level.id for level in entry.game.levels if level.opponent]
    return levels[len(levels) // 2] if levels else None
