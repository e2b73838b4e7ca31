"""The searches that a match can ask of the worker."""

from minigames import allot_time

from ..errors import HostError
from ..plugins.registry import COACH, Registry
from ..worker.searches import SearchRequest, SearchTask
from .match import Match

HINT_SECONDS = 1.0
REVEALING_PLIES = 5
"""The engine's opinion of a position also helps with the few that came before it."""


def search_request(
    match: Match, registry: Registry, opponent: str, *, seconds: float | None = None, ply: int | None = None
) -> SearchRequest:
    """Ask `opponent` about the position after `ply` moves, by default the present one, within its own budget."""
    ply = len(match.moves) if ply is None else ply
    player, plugin = registry.opponent(match.installed, opponent)
    header, seconds = match.header, player.budget.seconds if seconds is None else seconds
    task = SearchTask(header.game, header.options, header.seed, match.moves[:ply], opponent, seconds)
    legal = None if match.rules.unlisted_moves else match.positions[ply].legal
    reveals = [position.state for position in match.positions[-REVEALING_PLIES:]]
    return SearchRequest(task, legal, plugin, player.id, match.stored_id, reveals)


def move_request(match: Match, registry: Registry, ply: int, seconds: float | None = None) -> SearchRequest:
    """Ask the computer whose turn it is after `ply` moves. On a clock, the time manager caps its budget.

    Reasons for moves are not stored, so this also serves to ask again about a move that has been made.
    """
    header, mover = match.header, match.mover(ply)
    seat = header.seats[mover]
    request = search_request(match, registry, seat.opponent or "", seconds=seconds, ply=ply)
    task = request.task._replace(style=seat.style)
    if header.clock and not seat.forfeited:
        target, _ = allot_time(match.clocks[ply][mover], header.clock.increment)
        task = task._replace(seconds=min(task.seconds, target))
    if header.shared and not match.outcome:
        return request._replace(task=task, reveals=None)
    # In a game from the usual start, without help, the computer's own moves decide where the game goes.
    is_steered = header.assisted or header.imported or header.options.get("position")
    return request._replace(task=task, reveals=[match.positions[ply].state] if is_steered else [])


def hint_request(match: Match, registry: Registry) -> SearchRequest:
    if not match.installed.coach:
        raise HostError(f"{match.game.title} has no hints")
    if match.turn not in match.own_seats:
        raise HostError("the game is over" if match.outcome else "hints come on your own turn")
    return advice_request(match, registry, len(match.moves))


def advice_request(match: Match, registry: Registry, ply: int, lines: int = 1) -> SearchRequest:
    """Ask the coach for its quick opinion of the position after `ply` moves."""
    request = search_request(match, registry, COACH, seconds=HINT_SECONDS, ply=ply)
    return request._replace(task=request.task._replace(lines=lines))


def explanation_request(match: Match, registry: Registry, ply: int) -> SearchRequest:
    """Ask the computer about its move at `ply`, or the coach about a person's."""
    if match.header.seats[match.mover(ply)].opponent:
        return move_request(match, registry, ply)
    return advice_request(match, registry, ply)
