"""Which games count for a rating, and what their results do to it."""

from collections.abc import Sequence

from ..storage.database import Database
from ..storage.ratings import RatedResult, Rating, Ratings
from .glicko import Encounter, updated
from .match import Match

COMPUTER_DEVIATION, ROUGH_DEVIATION = 50, 150
"""How far a computer's true strength may be from its number, on a measured scale and on a rough one."""
FIRST_LEAD = 200
FEWEST_PLIES = 2
"""A game that ends before both sides have moved is not rated."""


def is_rated(match: Match) -> bool:
    """Whether the result would count, as far as the game's terms and the help given so far decide that."""
    header, scale = match.header, match.installed.scale
    if (
        header.assisted
        or header.imported
        or header.practice
        or header.campaign
        or header.options.get("position")
    ):
        return False
    if len(match.teams) != 2 or len(header.seats) != 2:
        return False
    if header.lone_person is None:
        return header.shared
    return scale is not None and scale.rating_of(header.seats[1 - header.lone_person].opponent) is not None


def rate_game(database: Database, id: int, match: Match, players: Sequence[int | None]) -> None:
    """Append each person's new rating. The caller holds the transaction that stores the result."""
    if not (match.outcome and is_rated(match)) or len(match.moves) < FEWEST_PLIES or players[0] == players[1]:
        return
    pool, payoffs = match.installed.rating_pool, match.outcome.payoffs
    before = [_rating_before(database, match, seat, player) for seat, player in enumerate(players)]
    for seat, player in enumerate(players):
        if player:
            opponent, score = before[1 - seat], (1 + payoffs[seat] - payoffs[1 - seat]) / 2
            after = updated(before[seat], [Encounter(opponent, score)])
            Ratings(database, player).append(pool, RatedResult(after, opponent.rating, score, id))


def _rating_before(database: Database, match: Match, seat: int, player: int | None) -> Rating:
    if not player:
        return _computer_rating(match, seat)
    return Ratings(database, player).current(match.installed.rating_pool) or _first_rating(match, seat)


def _first_rating(match: Match, seat: int) -> Rating:
    """Someone who begins against a weak computer starts near it. From 1500, one loss to it would cost 1,300 points."""
    return Rating(min(Rating().rating, _computer_rating(match, 1 - seat).rating + FIRST_LEAD))


def _computer_rating(match: Match, seat: int) -> Rating:
    """The usual first rating if the seat is a person's."""
    scale = match.installed.scale
    if scale is None or (rating := scale.rating_of(match.header.seats[seat].opponent)) is None:
        return Rating()
    return Rating(rating, ROUGH_DEVIATION if scale.rough else COMPUTER_DEVIATION)
