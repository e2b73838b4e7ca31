"""Picks the player's own mistakes out of a review, and keeps them to come back as puzzles."""

import time

from attrs import evolve

from ..play.match import Match
from ..storage.reviews import Review
from ..storage.store import Store

MOST_FOR_A_SEAT = 4
"""Only the worst few of a game are kept, so that one bad game does not fill the schedule."""


def keep_mistakes(store: Store, match: Match, review: Review) -> None:
    header = evolve(match.header, annotations=(), review=None, tags={}, clock=None, result="")
    # If no seat of an imported game has the player's name, any person may have been the player.
    for seat in match.own_seats if match.claimed_seat is None else [match.claimed_seat]:
        plies = [
            ply
            for ply, reviewed in enumerate(review.moves)
            if reviewed.judgement in ("mistake", "blunder") and match.mover(ply) == seat
        ]
        for ply in sorted(plies, key=lambda ply: -(review.moves[ply].loss or 0))[:MOST_FOR_A_SEAT]:
            store.mistakes.add(evolve(header, moves=tuple(match.moves[:ply])), review.moves[ply], time.time())
