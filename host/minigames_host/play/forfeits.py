"""The ways in which a game ends off the board: resigning, a fallen flag, an abort, and a claim of absence."""

import math
import time

from attrs import evolve

from minigames import plural
from minigames.rules.rules import Termination

from ..errors import HostError
from ..plugins.registry import RANDOM
from ..storage.games import Stopwatch
from ..storage.presence import Presence
from ..storage.shared_games import SharedGames
from .match import Match
from .new_game import default_opponent
from .saved_game import SavedGame

AWAY_MINUTES = 15
SILENT_DAYS = 3
"""A game can be claimed from a player who has been away on their turn for so long, or has not moved for so long."""


def give_up(match: Match, seat: int, reason: str, termination: Termination) -> None:
    """A seat and its team lose. If a person still has a rival, the computer takes those seats, and they play on."""
    header, team = match.header, match.team_of(seat)
    if len(match.teams_in_play) < 3 or all(person in team for person in header.people):
        match.forfeit(seat, reason, termination)
        return
    level = next((one.opponent for one in header.seats if one.opponent), default_opponent(match.installed))
    seats = (
        evolve(one, opponent=one.opponent or level or RANDOM.id, forfeited=True) if at in team else one
        for at, one in enumerate(header.seats)
    )
    match.header, match.draw_offer, match.takeback = evolve(header, seats=tuple(seats)), (), ()
    if match.turn in team:
        match.stopwatch = Stopwatch()


def call_flag(match: Match) -> None:
    """The seat to move has run out of time."""
    seat = match.mover()
    with match.installed.plugin.guard("its rules"):
        drawn = match.rules.draws_on_time(match.position.state, seat)
    if drawn:
        match.draw(f"{match.mover_name()} ran out of time, but could not have been beaten", "time")
    else:
        give_up(match, seat, "ran out of time", "time")


def abort(match: Match, seat: int) -> None:
    if match.header.is_in_tournament:
        raise HostError("a tournament game cannot be aborted; you can resign")
    if match.all_have_moved:
        raise HostError("a game can be aborted only until every side has moved; you can resign")
    match.draw(f"{match.rules.seats[seat]} aborted the game", "abort")


def why_no_claim(saved: SavedGame) -> str:
    """Empty if the game can be claimed now."""
    match, absentee, database = saved.match, saved.mover, saved.store.database
    shared = SharedGames(database).get(saved.id)
    if shared is None or absentee is None or match.turn in match.own_seats:
        return "a game can be claimed only while it waits for another person's move"
    if match.header.clock and not saved.awaited:
        return "the clock is running, and it will decide"
    if match.header.is_in_tournament:
        return "a tournament game needs no claim: a player who does not come forfeits it"
    due = shared.updated + SILENT_DAYS * 86400
    if (left := Presence(database).away_since(absentee)) is not None:
        due = min(due, max(left, shared.updated) + AWAY_MINUTES * 60)
    if (wait := due - time.time()) <= 0:
        return ""
    if left is None:
        return (
            f"they are connected; you can claim once they are away for {AWAY_MINUTES} minutes, "
            f"or after {SILENT_DAYS} days with no move"
        )
    return f"you can claim the game in {plural(math.ceil(wait / 60), 'minute')}, if they stay away"


def claim(saved: SavedGame) -> None:
    """The person to move has walked out. They lose, unless the game never began or the server interrupted it."""
    if reason := why_no_claim(saved):
        raise HostError(reason)
    match = saved.match
    if saved.mover in saved.awaited or not match.all_have_moved:
        match.draw(f"{match.mover_name()} did not come", "abort")
    else:
        give_up(match, match.mover(), "abandoned the game", "abandonment")
