"""What a result does to a player's stored rating. The caller holds the transaction."""

from ..storage.ratings import RatedGame, Rating, Ratings
from .glicko import Encounter, updated

FIRST_LEAD = 200


def add_result(ratings: Ratings, pool: str, game: RatedGame) -> None:
    before = ratings.current(pool, game.time) or first_rating(game.opponent)
    ratings.append(pool, updated(before, [Encounter(game.opponent, game.score)]), game)


def withdraw_result(ratings: Ratings, pool: str, game_id: int) -> None:
    """Leave the rating as it would be if the game had never counted."""
    for later in ratings.withdraw(pool, game_id):
        add_result(ratings, pool, later)


def first_rating(opponent: Rating) -> Rating:
    """Someone who begins against a weak opponent starts near it. From 1500, one loss would cost 1,300 points."""
    return Rating(min(Rating().rating, opponent.rating + FIRST_LEAD))
