"""What a controller tells its listeners."""

from typing import Literal, NamedTuple

from ..storage.games import GameState
from .match import Match

EventKind = Literal[
    "moved",
    "rewound",
    "ended",
    "forfeited",
    "draw offered",
    "draw declined",
    "takeback asked",
    "takeback declined",
    "hint",
    "premove dropped",
    "failed",
]


class Event(NamedTuple):
    """Something that has happened in a game. Any change that it reports has been stored."""

    kind: EventKind
    ply: int
    """How many moves had been made before it. For "moved", that is the index of the move."""
    seat: int | None = None
    """The seat that moved, forfeited, offered a draw or declined one, or that asked for a takeback."""
    reason: str = ""
    """Why a premove was dropped, or what failed."""


def events_since(before: GameState, match: Match) -> list[Event]:
    """The events that lead from an earlier state to the present one, whichever process made the change."""
    shared, plies, offer = match.shared_plies(before.record), len(match.moves), before.draw_offer
    seats = enumerate(zip(before.record.seats, match.header.seats, strict=True))
    events = [Event("forfeited", shared, seat) for seat, (old, new) in seats if new.forfeited > old.forfeited]
    is_open = not (match.outcome or events)
    if shared < len(before.record.moves) or (before.finished and not match.outcome):
        events.append(Event("rewound", shared))
    elif offer and not match.draw_offer and is_open:
        # The store does not say who declined. It was the first other seat to move, or else the first that could.
        movers = [match.mover(ply) for ply in range(shared, plies)]
        seat = next(seat for seat in (*movers, *range(len(match.rules.seats))) if seat not in offer)
        events.append(Event("draw declined", shared, seat))
    elif before.takeback and not match.takeback and is_open:
        events.append(Event("takeback declined", shared, before.takeback[0]))
    events += [Event("moved", ply, match.mover(ply)) for ply in range(shared, plies)]
    if match.outcome:
        events.append(Event("ended", plies))
    elif match.draw_offer and match.draw_offer != offer:
        events.append(Event("draw offered", plies, match.draw_offer[-1]))
    elif match.takeback and match.takeback[:1] != before.takeback[:1]:
        events.append(Event("takeback asked", plies, match.takeback[0]))
    return events
