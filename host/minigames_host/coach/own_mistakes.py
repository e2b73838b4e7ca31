"""Picks the player's own mistakes out of a review, and keeps them to come back as puzzles."""

import re
import time

from attrs import evolve

from ..library.exporting import own_name
from ..play.match import Match
from ..plugins.registry import Registry
from ..storage.players import name_key
from ..storage.reviews import Review
from ..storage.store import Store

MOST_FOR_A_SEAT = 4
"""Only the worst few of a game are kept, so that one bad game does not fill the schedule."""


def keep_mistakes(registry: Registry, store: Store, match: Match, review: Review) -> None:
    header = evolve(match.header, annotations=(), review=None, tags={}, clock=None, result="")
    for seat in _own_seats(match, store.player.name() or own_name(registry)):
        plies = [
            ply
            for ply, reviewed in enumerate(review.moves)
            if reviewed.judgement in ("mistake", "blunder") and match.mover(ply) == seat
        ]
        for ply in sorted(plies, key=lambda ply: -(review.moves[ply].loss or 0))[:MOST_FOR_A_SEAT]:
            store.mistakes.add(evolve(header, moves=tuple(match.moves[:ply])), review.moves[ply], time.time())


def _own_seats(match: Match, name: str) -> tuple[int, ...]:
    """In an imported game, the seat that has the player's name. If none has, any person may have been the player."""
    if not match.header.imported:
        return match.own_seats
    seats = match.header.seats
    return (
        tuple(seat for seat in match.own_seats if _words(seats[seat].name) == _words(name)) or match.own_seats
    )


def _words(name: str) -> set[str]:
    """The words of a name. Their order is ignored, since a file may put the surname first."""
    return {name_key(word) for word in re.split(r"[\s,]+", name)} - {""}
