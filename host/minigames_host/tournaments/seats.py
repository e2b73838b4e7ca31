"""Who gets which of two seats, by FIDE's rules for colours."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from ..storage.tournaments import Board


class SeatHistory(NamedTuple):
    entrant: int
    seats: tuple[int, ...]
    """The seat in each game that was played."""
    lead: int
    """How many more times the first seat was had than the second."""
    wish: int | None
    """The seat that is due."""
    strength: int
    """0 for no preference, and then 1 for a mild one, 2 for a strong one and 3 for an absolute one."""

    @classmethod
    def of(cls, entrant: int, boards: Iterable[Board]) -> Self:
        seats = tuple(board.seats.index(entrant) for board in boards if board.is_played)
        lead = seats.count(0) - seats.count(1)
        if not seats:
            return cls(entrant, seats, lead, None, 0)
        if abs(lead) > 1:
            return cls(entrant, seats, lead, int(lead > 0), 3)
        if seats[-2:] == (seats[-1],) * 2:
            return cls(entrant, seats, lead, 1 - seats[-1], 3)
        return cls(entrant, seats, lead, int(lead > 0) if lead else 1 - seats[-1], 1 + abs(lead))


def in_seat_order(high: SeatHistory, low: SeatHistory, board: int) -> tuple[int, int]:
    """The two entrants, with the first seat's first. `high` is the better placed, and `board` is their number."""
    if high.wish is None and low.wish is None:
        seat = (board + 1) % 2
    elif (high.strength, abs(high.lead)) < (low.strength, abs(low.lead)):
        seat = int(not low.wish)
    elif high.wish != low.wish or (high.strength, abs(high.lead)) > (low.strength, abs(low.lead)):
        seat = high.wish or 0
    else:  # they alternate from the last time that they had different seats
        earlier = zip(reversed(high.seats), reversed(low.seats), strict=False)
        seat = next((theirs for own, theirs in earlier if own != theirs), high.wish or 0)
    return (low.entrant, high.entrant) if seat else (high.entrant, low.entrant)
