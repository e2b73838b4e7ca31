"""The moves of a game in rows. Players count a row as one move."""

from itertools import pairwise
from typing import NamedTuple

from minigames.rules.numbering import begins_row

from .match import Match


class MoveRow(NamedTuple):
    plies: list[int]
    is_trick: bool = False


def move_rows(match: Match, plies: int) -> list[MoveRow]:
    """The first moves as a score sheet has them. A trick has a row to itself, whichever seat led it."""
    ends = [ply for ply in range(1, plies + 1) if match.positions[ply].round_end]
    has_tricks = any(one.round_end and one.round_end.kind == "trick" for one in match.positions)
    rows, seats = list[MoveRow](), len(match.rules.seats)
    for first, last in pairwise([0, *ends, plies]):
        lead, before = last, match.positions[first].round_end
        if has_tricks and (match.positions[last].round_end or (before and before.kind == "trick")):
            # Moves before the trick, such as a pass or a bid, begin where a seat would be in it twice.
            while lead > first and match.mover(lead - 1) not in map(match.mover, range(lead, last)):
                lead -= 1
        for ply in range(first, lead):
            if ply == first or begins_row(match.mover(ply - 1), match.mover(ply), seats):
                rows.append(MoveRow([]))
            rows[-1].plies.append(ply)
        if lead < last:
            rows.append(MoveRow(list(range(lead, last)), is_trick=True))
    return rows


def move_numbers(match: Match) -> list[int]:
    """For each count of plies, the number of the row that has the last of them. It is 0 at the start."""
    rows = enumerate(move_rows(match, len(match.moves)), match.first_move_number)
    return [0, *(number for number, row in rows for _ in row.plies)]
