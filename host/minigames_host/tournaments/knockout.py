"""Knockouts: a seeded bracket, in which a level match goes on to tie-break games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..storage.tournaments import Board, Tournament
from .seats import SeatHistory, in_seat_order

MOST_TIE_BREAKS = 4
"""After this many drawn tie-break games, the higher seed goes through."""


class Tie(NamedTuple):
    """One place in the bracket, and the games that its entrants have had there."""

    round: int
    number: int
    entrants: tuple[int, ...]
    """With the higher seed first. There are fewer than two after a bye, or where both players forfeited."""
    boards: Sequence[Board]
    is_decided: bool
    winner: int | None


def rounds_for(entrants: int) -> int:
    return max(0, entrants - 1).bit_length()


def bracket(tournament: Tournament) -> Iterator[list[Tie]]:
    """Each round's ties, as far as the first round that is not decided. The highest seeds get the byes."""
    seeds, order = [entrant.id for entrant in tournament.entrants], [0]
    while len(order) < len(seeds):
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    played = defaultdict(list)
    for board in tournament.boards:
        played[board.round, board.number].append(board)
    slots = [seeds[place] if place < len(seeds) else None for place in order]
    for round in range(1, rounds_for(len(seeds)) + 1):
        ties = []
        for number, pair in enumerate(zip(slots[::2], slots[1::2], strict=True), 1):
            entrants = tuple(sorted(filter(None, pair), key=seeds.index))
            boards = played[round, number]
            ties.append(
                Tie(round, number, entrants, boards, *_verdict(entrants, boards, tournament.terms.double))
            )
        yield ties
        if not all(tie.is_decided for tie in ties):
            return
        slots = [tie.winner for tie in ties]


def pair_knockout(tournament: Tournament) -> list[Board]:
    """The next game of each undecided tie that has none under way."""
    history, boards = tournament.boards_by_entrant(), []
    for tie in list(bracket(tournament))[-1]:
        if tie.is_decided or not all(board.points for board in tie.boards):
            continue
        if tie.boards:
            boards.append(Board(tie.round, tie.number, tie.boards[-1].seats[::-1], leg=len(tie.boards) + 1))
        elif len(tie.entrants) == 1:
            boards.append(Board(tie.round, tie.number, tie.entrants, (0,)))
        else:
            high, low = (SeatHistory.of(entrant, history[entrant]) for entrant in tie.entrants)
            boards.append(Board(tie.round, tie.number, in_seat_order(high, low, tie.number)))
    return boards


def _verdict(entrants: Sequence[int], boards: Sequence[Board], double: bool) -> tuple[bool, int | None]:
    """Whether a tie is decided, and who has won it. To forfeit one of its games is to lose it."""
    if not (boards and all(board.points for board in boards)):
        return not entrants, None
    present = [entrant for entrant in entrants if not any(entrant in board.absent for board in boards)]
    if len(present) < 2:
        return True, next(iter(present), None)
    high, low = (sum(board.points_of(entrant) for board in boards) for entrant in entrants)
    tie_breaks = len(boards) - 1 - double
    if tie_breaks < 0 or (high == low and tie_breaks < MOST_TIE_BREAKS):
        return False, None
    return True, entrants[low > high]
