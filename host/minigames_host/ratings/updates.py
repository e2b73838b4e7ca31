"""What a result does to a player's stored rating. The caller holds the transaction."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from ..storage.ratings import RatedGame, Rating, Ratings
from .glicko import updated

FIRST_LEAD = 200


def add_result(ratings: Ratings, pool: str, game: RatedGame) -> None:
    before = ratings.current(pool, game.time) or first_rating(
        mean_of([one.opponent for one in game.encounters])
    )
    ratings.append(pool, updated(before, game.encounters), game)


def withdraw_result(ratings: Ratings, pool: str, game_id: int) -> None:
    """Leave the rating as it would be if the game had never counted."""
    for later in ratings.withdraw(pool, game_id):
        add_result(ratings, pool, later)


def mean_of(ratings: Sequence[Rating]) -> Rating:
    return Rating(fmean(one.rating for one in ratings), sqrt(fmean(one.deviation**2 for one in ratings)))


def as_one_opponent(own: Rating, partners: Sequence[Rating], rivals: Sequence[Rating]) -> Rating:
    """The opponent against whom a player alone would have the chances that their team has against `rivals`.

    A team plays at the mean of its ratings, so a strong partner makes a win worth less.
    """
    advantage = mean_of([own, *partners]).rating - mean_of(rivals).rating
    return Rating(own.rating - advantage, mean_of([*partners, *rivals]).deviation)


def first_rating(opponent: Rating) -> Rating:
    """Someone who begins against a weak opponent starts near it. From 1500, one loss would cost 1,300 points."""
    return Rating(min(Rating().rating, opponent.rating + FIRST_LEAD))
