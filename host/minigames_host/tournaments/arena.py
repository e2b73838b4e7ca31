"""Arenas: for a set time, whoever is free is paired again."""

from collections.abc import Container

from ..storage.tournaments import Board, Entrant, Tournament
from .seats import SeatHistory, in_seat_order

REPEAT_SECONDS = 30
"""Two who have just met wait this much longer for other opponents, if there are any."""


def pair_arena(tournament: Tournament, connected: Container[int], now: float) -> list[Board]:
    """Those who have waited longest choose first, and get the nearest score. A computer meets only people."""
    history = tournament.boards_by_entrant()
    points = {id: sum(board.points_of(id) for board in boards) for id, boards in history.items()}
    present = [one for one in tournament.active if one.player is None or one.player in connected]

    def waited(entrant: Entrant) -> float:
        boards = history[entrant.id]
        if boards and not boards[-1].points:
            return -1
        return now - (boards[-1].ended if boards else 0) - tournament.terms.break_seconds

    def have_just_met(one: Entrant, other: Entrant) -> bool:
        return bool(history[one.id]) and history[one.id][-1:] == history[other.id][-1:]

    free = sorted(
        (one for one in present if waited(one) >= 0), key=lambda one: (not one.player, -waited(one))
    )
    boards: list[Board] = []
    while free and (one := free.pop(0)).player:
        may_repeat = len(present) == 2 or waited(one) >= REPEAT_SECONDS
        choices = [other for other in free if may_repeat or not have_just_met(one, other)]
        if not choices:
            continue
        other = min(
            choices,
            key=lambda other: (
                have_just_met(one, other),
                not other.player,
                abs(points[one.id] - points[other.id]),
            ),
        )
        free.remove(other)
        high, low = (SeatHistory.of(entrant.id, history[entrant.id]) for entrant in (one, other))
        boards.append(Board(tournament.round + 1, len(boards) + 1, in_seat_order(high, low, len(boards) + 1)))
    return boards
