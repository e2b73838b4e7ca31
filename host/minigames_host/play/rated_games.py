"""Which games count for a rating, and what their results do to it."""

import time
from collections.abc import Mapping, Sequence

from attrs import evolve

from minigames import Decision, Note

from ..ratings.updates import add_result, as_one_opponent, first_rating, mean_of, withdraw_result
from ..storage.database import Database
from ..storage.ratings import Encounter, RatedGame, Rating, Ratings
from ..storage.records import Unrated
from .match import Match
from .results import places_of

COMPUTER_DEVIATION, ROUGH_DEVIATION = 50, 150
"""How far a computer's true strength may be from its number, on a measured scale and on a rough one."""
SHORTEST_CLOCK = 60
"""With fewer seconds than this at the start, the computer cannot take the time that its scale was measured with."""

_BEGUN_UNRATED: dict[Unrated | None, str] = {
    None: "",
    "choice": "by choice",
    "seed": "its seed was chosen",
    "start": "its first moves were set",
    "engine": "the engine is not compiled",
}


def why_unrated(match: Match) -> str:
    """A few words for the player, or an empty string if the game is rated once every side has moved."""
    header, installed, outcome = match.header, match.installed, match.outcome
    if header.imported or header.practice or header.campaign:
        return (
            "it was imported"
            if header.imported
            else "it is practice"
            if header.practice
            else "it is a campaign game"
        )
    if len(match.teams) < 2:
        return "ratings need two sides"
    if header.lone_person is None and not header.shared:
        return "it is hot-seat" if header.people else "you are watching"
    if not header.shared and header.seats != header.first_seats:
        return "the computer took over a seat"
    if header.unrated:
        return _BEGUN_UNRATED[header.unrated]
    if not installed.has_standard_options(header.options):
        return "the position was set up" if header.options.get("position") else "the options were changed"
    if reason := _why_off_scale(match):
        return reason
    if outcome and (outcome.termination == "abort" or not match.all_have_moved):
        return "it was aborted" if outcome.termination == "abort" else "a side never moved"
    return "it was assisted" if header.assisted else ""


def rating_terms(match: Match) -> str:
    """Whether the game is rated. Empty for a kind of game that never is, such as a solo or hot-seat one."""
    header = match.header
    if (
        len(match.teams) < 2
        or header.imported
        or header.campaign
        or not (header.shared or header.lone_person is not None)
    ):
        return ""
    return f"Unrated: {reason}." if (reason := why_unrated(match)) else "Rated game."


def without_advice(match: Match, decision: Decision) -> Decision:
    """The computer's lines of play hold the player's best replies, so a rated game shows none until it is over."""
    if match.outcome or why_unrated(match):
        return decision
    notes = [note for note in decision.notes if not note.line[1:]]
    if len(notes) < len(decision.notes) or decision.line[1:]:
        notes.append(Note(label="lines", text="Its lines of play are not shown during a rated game."))
    return evolve(decision, line=(), notes=tuple(notes), alternatives=())


def computer_lost_on_time(match: Match) -> bool:
    """That comes from a short clock or a busy machine, and says nothing about the player."""
    seats = match.header.seats
    if match.verdict and match.verdict.termination == "time" and seats[match.mover()].opponent:
        return True
    # In a shared game every person has a name, so a side that forfeited without one was the computer's.
    return match.header.shared and any(
        all(seats[seat].forfeited and not seats[seat].name for seat in team) for team in match.teams
    )


def _why_off_scale(match: Match) -> str:
    installed, header = match.installed, match.header
    computers = [
        seat.opponent for seat in header.seats if seat.opponent and not (seat.forfeited and seat.name)
    ]
    if not computers:
        return ""
    if installed.scale is None or None in map(installed.scale.rating_of, computers):
        return "this opponent has no rating"
    if installed.rating_pool != installed.scale_pool:
        return "the levels are not measured at these rules"
    if header.clock and header.clock.seconds < SHORTEST_CLOCK:
        return "the clock is under a minute"
    return "the computer ran out of time" if computer_lost_on_time(match) else ""


def rate_game(database: Database, id: int, match: Match, players: Sequence[int | None]) -> None:
    """Bring the ratings into line with a game that is being committed. The caller holds the transaction.

    A game in which the computer plays a side counts as lost from the moment that every seat has moved, until it is
    finished without help. So leaving it, deleting it or taking a move back avoids no loss. A player who forfeits
    is rated at once, and for good.
    """
    header, pool = match.header, match.installed.rating_pool
    if header.assisted or header.imported or not match.all_have_moved:
        return
    people = {seat: Ratings(database, player) for seat, player in enumerate(players) if player}
    forfeited = [seat for seat in people if header.seats[seat].forfeited]
    began_against = _first_opponent_rating(match, id, people)
    if match.outcome:
        for seat in header.people:
            if seat in people:
                withdraw_result(people[seat], pool, id)
    has_computer_side = any(not set(team) & set(header.people) for team in match.teams)
    due = [
        seat
        for seat in (people if match.outcome or has_computer_side else forfeited)
        if not people[seat].counts(pool, id)
    ]
    if not due or why_unrated(match):
        return
    strengths = _strengths(match, people)
    if began_against is not None:
        others = [seat for seat in range(len(strengths)) if seat not in people]
        gain = max(0, mean_of([strengths[seat] for seat in others]).rating - began_against)
        for seat in others:
            strengths[seat] = strengths[seat]._replace(rating=strengths[seat].rating - gain)
    for seat in due:
        team = match.team_of(seat)
        partners = [strengths[other] for other in team if other != seat]
        encounters = [
            Encounter(
                as_one_opponent(strengths[seat], partners, [strengths[other] for other in rivals]),
                _score(match, seat, rivals[0]),
            )
            for rivals in match.teams
            if rivals != team
        ]
        add_result(people[seat], pool, RatedGame.of(encounters, id, time.time()))


def _first_opponent_rating(match: Match, id: int, people: Mapping[int, Ratings]) -> float | None:
    """The computer's rating when the game began to count, if training may have raised it since.

    Otherwise a lead over an untrained level could be turned into a win over a trained one.
    """
    seat = match.header.lone_person
    if seat is None or seat not in people or match.team_of(seat) != (seat,):
        return None
    if not (match.outcome and match.installed.trained):
        return None
    results = people[seat].history(match.installed.rating_pool)
    return next((result.opponent for result in results if result.game_id == id), None)


def _score(match: Match, seat: int, rival: int) -> float:
    """1 for the better place and a half for the same. Until the game is over, nobody has beaten anybody."""
    if not match.outcome:
        return 0
    places = places_of(match)
    return 0.5 if places[seat] == places[rival] else float(places[seat] < places[rival])


def _strengths(match: Match, people: Mapping[int, Ratings]) -> list[Rating]:
    """Each seat's rating. A person who has none yet gets the one that they would start with."""
    pool, seats = match.installed.rating_pool, range(len(match.header.seats))
    known = [
        people[seat].current(pool) if seat in people else _computer_rating(match, seat) for seat in seats
    ]
    start = first_rating(mean_of([rating for rating in known if rating] or [Rating()]))
    return [rating or start for rating in known]


def _computer_rating(match: Match, seat: int) -> Rating | None:
    scale = match.installed.scale
    if scale is None or (rating := scale.rating_of(match.header.seats[seat].opponent)) is None:
        return None
    return Rating(rating, ROUGH_DEVIATION if scale.rough else COMPUTER_DEVIATION)
