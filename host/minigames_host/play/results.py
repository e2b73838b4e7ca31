"""What a game's end comes to for each player: a place, a standing, and what it was worth."""

import json
from collections.abc import Sequence

from ..storage.results import Standing
from .match import Match


def places_of(match: Match) -> tuple[int, ...]:
    """Each seat's place in a finished game. A side that forfeited comes last, whatever the computer did for it."""
    assert match.outcome
    places = match.outcome.places(match.teams)
    keys = [len(places) + 1 if seat.forfeited else places[at] for at, seat in enumerate(match.header.seats)]
    return tuple(1 + sum(keys[team[0]] < key for team in match.teams) for key in keys)


def solo_score(match: Match) -> int | None:
    """None unless it is a finished game for one that gives a score."""
    scores = match.outcome.scores if match.outcome else None
    return scores[0] if scores and len(scores) == 1 else None


def standing_at(match: Match, seat: int) -> Standing:
    """How a finished game went for a seat."""
    assert match.outcome
    payoff, places = match.outcome.payoffs[seat], places_of(match)
    if places[seat] > 1:
        return "lost" if places[seat] == max(places) else "placed"
    leaders = sum(places[team[0]] == 1 for team in match.teams)
    if payoff == 1 or leaders == 1 < len(match.teams):
        return "won"
    if solo_score(match) is not None:
        return "scored"
    if len(places) == 1 and match.outcome.termination == "resignation":
        return "resigned"
    return "drawn" if payoff else "lost"


def standing_of(match: Match, seats: Sequence[int]) -> Standing:
    """How a game stands for a player who has these seats."""
    if len(seats) == 1 and match.header.seats[seats[0]].forfeited and not match.header.imported:
        return "lost"
    if match.outcome is None:
        return "playing"
    if len(seats) != 1 or match.header.imported or match.outcome.termination == "abort":
        return "finished"
    return standing_at(match, seats[0])


def why_no_best_score(match: Match) -> str:
    """A few words for the player, or an empty string if this game's score can be a best score."""
    header = match.header
    if len(header.seats) > 1 or header.lone_person is None or header.imported:
        return "you did not play it alone"
    if header.assisted:
        return "you had help"
    if header.unrated:
        reasons = {"seed": "its seed was chosen", "start": "its first moves were set"}
        return reasons.get(header.unrated, "it is unrated")
    return ""


def scoreboard_of(match: Match) -> str:
    """Scores are compared only under the same options."""
    return json.dumps(dict(match.header.options), sort_keys=True)
