"""What a tournament does next. It follows from the stored boards alone, so a restart comes to the same answer."""

from collections.abc import Container

from ..storage.tournaments import Board, Terms, Tournament
from .arena import pair_arena
from .knockout import pair_knockout, rounds_for
from .round_robin import cycle_length, pair_round_robin
from .tables import pair_tables

LEAST_SWISS_ROUNDS = 3


def planned_rounds(terms: Terms, entrants: int) -> int:
    """The number of rounds, once the number of entrants at the start is known."""
    match terms.system:
        case "swiss":
            return min(terms.rounds or max(LEAST_SWISS_ROUNDS, rounds_for(entrants)), cycle_length(entrants))
        case "round-robin":
            return cycle_length(entrants) * (1 + terms.double)
        case "knockout":
            return rounds_for(entrants)
        case "arena":
            return 0
    return terms.rounds or len(terms.sides)


def next_boards(tournament: Tournament, connected: Container[int], now: float) -> list[Board] | None:
    """The boards to begin now, which may be none yet. None once the tournament is over."""
    terms, is_busy = tournament.terms, not all(board.points for board in tournament.boards)
    if terms.system == "arena":
        if now < (tournament.ends or 0):
            return pair_arena(tournament, connected, now)
        return [] if is_busy else None
    if terms.system == "knockout":
        boards = pair_knockout(tournament)
        if not (boards or is_busy):
            return None
        boards = [board for board in boards if _has_rested(tournament, board, now)]
    elif is_busy:
        return []
    elif tournament.round >= terms.rounds or len(tournament.active) < min(2, len(terms.sides)):
        return None
    elif not _has_rested(tournament, None, now):
        return []
    elif not (boards := _pair_round(tournament)):
        return None
    gone = {entrant.id for entrant in tournament.entrants if entrant.withdrawn}
    return [_with_forfeits(board, gone, now) for board in boards]


def _pair_round(tournament: Tournament) -> list[Board]:
    match tournament.terms.system:
        case "swiss":
            from .swiss import pair_swiss  # networkx is slow to import, and only a director needs it

            return pair_swiss(tournament)
        case "round-robin":
            return pair_round_robin(tournament)
        case "tables":
            return pair_tables(tournament)
    return [Board(tournament.round + 1, at, (entrant.id,)) for at, entrant in enumerate(tournament.active, 1)]


def _has_rested(tournament: Tournament, board: Board | None, now: float) -> bool:
    """Whether the break is over. The later games of a knockout's tie wait only for the earlier ones."""
    before = [one for one in tournament.boards if board is None or board.leg == 1 or one[:2] == board[:2]]
    return now >= max((one.ended for one in before if one.game), default=0) + tournament.terms.break_seconds


def _with_forfeits(board: Board, gone: Container[int], now: float) -> Board:
    """A fixed schedule still pairs those who have withdrawn. They lose without a game."""
    if absent := tuple(entrant for entrant in board.seats if entrant and entrant in gone):
        board = board._replace(
            points=tuple(int(entrant not in absent) for entrant in board.seats), absent=absent
        )
    return board._replace(ended=now) if board.points else board
