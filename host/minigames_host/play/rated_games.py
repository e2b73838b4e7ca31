"""Which games count for a rating, and what their results do to it."""

import time
from collections.abc import Sequence

from attrs import evolve

from minigames import Decision, Note

from ..ratings.updates import add_result, first_rating, withdraw_result
from ..storage.database import Database
from ..storage.ratings import RatedGame, Rating, Ratings
from ..storage.records import Unrated
from .match import Match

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
    """A few words for the player, or an empty string if the game is rated once both sides have moved."""
    header, installed, outcome = match.header, match.installed, match.outcome
    if header.imported or header.practice or header.campaign:
        return (
            "it was imported"
            if header.imported
            else "it is practice"
            if header.practice
            else "it is a campaign game"
        )
    if len(match.teams) != 2 or len(header.seats) != 2:
        return "ratings need two sides"
    if header.lone_person is None and not header.shared:
        return "it is hot-seat" if header.people else "you are watching"
    if header.unrated:
        return _BEGUN_UNRATED[header.unrated]
    if not installed.has_standard_options(header.options):
        return "the position was set up" if header.options.get("position") else "the options were changed"
    if header.lone_person is not None and (reason := _why_off_scale(match, 1 - header.lone_person)):
        return reason
    if outcome and (outcome.termination == "abort" or not match.all_have_moved):
        return "it was aborted" if outcome.termination == "abort" else "a side never moved"
    return "it was assisted" if header.assisted else ""


def rating_terms(match: Match) -> str:
    """Whether the game is rated. Empty for a kind of game that never is, such as a solo or hot-seat one."""
    header = match.header
    if (
        len(header.seats) != 2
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
    return bool(
        match.verdict and match.verdict.termination == "time" and match.header.seats[match.mover()].opponent
    )


def _why_off_scale(match: Match, computer: int) -> str:
    installed, clock = match.installed, match.header.clock
    if installed.scale is None or installed.scale.rating_of(match.header.seats[computer].opponent) is None:
        return "this opponent has no rating"
    if installed.rating_pool != installed.scale_pool:
        return "the levels are not measured at these rules"
    if clock and clock.seconds < SHORTEST_CLOCK:
        return "the clock is under a minute"
    return "the computer ran out of time" if computer_lost_on_time(match) else ""


def rate_game(database: Database, id: int, match: Match, players: Sequence[int | None]) -> None:
    """Bring the ratings into line with a game that is being committed. The caller holds the transaction.

    A game against the computer counts as lost from the moment that both sides have moved, until it is finished
    without help. So leaving it, deleting it or taking a move back avoids no loss.
    """
    header, pool = match.header, match.installed.rating_pool
    if header.assisted or header.imported or not match.all_have_moved:
        return
    if (seat := header.lone_person) is not None and (player := players[seat]):
        ratings = Ratings(database, player)
        if match.outcome:
            withdraw_result(ratings, pool, id)
        if not (ratings.counts(pool, id) or why_unrated(match)):
            add_result(
                ratings,
                pool,
                RatedGame(_computer_rating(match, 1 - seat), _score(match, seat), id, time.time()),
            )
    elif match.outcome and not why_unrated(match):
        both = [Ratings(database, player) for player in players if player]
        known = [ratings.current(pool) for ratings in both]
        for seat, ratings in enumerate(both):
            opponent = known[1 - seat] or first_rating(known[seat] or Rating())
            add_result(ratings, pool, RatedGame(opponent, _score(match, seat), id, time.time()))


def _score(match: Match, seat: int) -> float:
    return (1 + match.outcome.payoffs[seat] - match.outcome.payoffs[1 - seat]) / 2 if match.outcome else 0


def _computer_rating(match: Match, seat: int) -> Rating:
    scale = match.installed.scale
    assert scale
    rating = scale.rating_of(match.header.seats[seat].opponent) or 0
    return Rating(rating, ROUGH_DEVIATION if scale.rough else COMPUTER_DEVIATION)
