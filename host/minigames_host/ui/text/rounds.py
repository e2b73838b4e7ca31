"""The moves of a game in rows, and the score table of its deals."""

from itertools import pairwise
from typing import NamedTuple

from minigames.views.canvas import cells

from ...play.match import Match

LABEL = 5
"""The width of the score table's first column."""


class MoveRow(NamedTuple):
    plies: list[int]
    is_trick: bool = False


def move_rows(match: Match, plies: int) -> list[MoveRow]:
    """The first moves as a score sheet has them. A trick has a row to itself, whichever seat led it."""
    ends = [ply for ply in range(1, plies + 1) if match.positions[ply].round_end]
    has_tricks = any(one.round_end and one.round_end.kind == "trick" for one in match.positions)
    rows: list[MoveRow] = []
    for first, last in pairwise([0, *ends, plies]):
        lead, before = last, match.positions[first].round_end
        if has_tricks and (match.positions[last].round_end or (before and before.kind == "trick")):
            # Moves before the trick, such as a pass or a bid, begin where a seat would be in it twice.
            while lead > first and match.mover(lead - 1) not in map(match.mover, range(lead, last)):
                lead -= 1
        for ply in range(first, lead):
            if ply == first or match.mover(ply) <= match.mover(ply - 1):
                rows.append(MoveRow([]))
            rows[-1].plies.append(ply)
        if lead < last:
            rows.append(MoveRow(list(range(lead, last)), is_trick=True))
    return rows


def score_table(match: Match, plies: int, width: int = 80, height: int | None = None) -> list[str]:
    """Each seat's points in the deals among the first moves, and its total. The earliest deals give way to fit."""
    ends = [position.round_end for position in match.positions[: plies + 1]]
    totals = [end.standing for end in ends if end and end.kind == "deal" and end.standing]
    if not totals:
        return []
    deals = [
        (str(number), [new - old for old, new in zip(before, after, strict=True)])
        for number, (before, after) in enumerate(pairwise([(0,) * len(totals[0]), *totals]), 1)
    ]
    deals = deals if height is None else deals[max(0, len(deals) - height + 2) :]
    rows = [(label, list(map(str, points))) for label, points in (*deals, ("Total", list(totals[-1])))]
    digits = max(len(text) for _, texts in rows for text in texts)
    names = [cells(name) for name in match.rules.seats]
    column = max(digits, min(max(map(len, names)), (width - LABEL) // len(names) - 1))
    heading = [" " * (column - len(name)) + "".join(name[:column]) for name in names]
    return [
        " ".join([f"{'Deal':<{LABEL}}", *heading]),
        *(" ".join([f"{label:<{LABEL}}", *(text.rjust(column) for text in texts)]) for label, texts in rows),
    ]
