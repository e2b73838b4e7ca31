"""Rounds of tables, for games of three or more seats."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from ..storage.tournaments import Board, Tournament


def pair_tables(tournament: Tournament) -> list[Board]:
    """Each table takes the best placed who is left, and then those who have met its players least.

    Seats that are left over are spread among the tables, and go to the computer.
    """
    history, size = tournament.boards_by_entrant(), len(tournament.terms.sides)
    met = {
        id: Counter(other for board in boards for other in board.others(id)) for id, boards in history.items()
    }
    had = {id: Counter(board.seats.index(id) for board in boards) for id, boards in history.items()}
    waiting = [entrant.id for entrant in tournament.active]
    waiting.sort(key=lambda id: -sum(board.points_of(id) for board in history[id]))
    boards: list[Board] = []
    for tables_left in range(-(-len(waiting) // size), 0, -1):
        table: list[int] = []
        for _ in range(-(-len(waiting) // tables_left)):
            table.append(min(waiting, key=lambda id: sum(met[id][other] for other in table)))
            waiting.remove(table[-1])
        boards.append(
            Board(tournament.round + 1, len(boards) + 1, _seated(table, size, had, tournament.round))
        )
    return boards


def _seated(
    table: Sequence[int], size: int, had: Mapping[int, Counter[int]], turn: int
) -> tuple[int | None, ...]:
    """The rotation that repeats the fewest seats, improved by exchanging pairs."""

    def repeats(seats: Sequence[int | None]) -> int:
        return sum(had[id][seat] ** 2 for seat, id in enumerate(seats) if id)

    order = [*sorted(table), *[None] * (size - len(table))]
    best = min(
        ([order[(seat + turn + shift) % size] for seat in range(size)] for shift in range(size)), key=repeats
    )
    for _ in range(size):
        for one, other in combinations(range(size), 2):
            exchanged = list(best)
            exchanged[one], exchanged[other] = best[other], best[one]
            best = min(best, exchanged, key=repeats)
    return tuple(best)
