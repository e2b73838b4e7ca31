"""The score table of a game's deals."""

from itertools import pairwise

from minigames.views.canvas import cells

from ...play.match import Match

LABEL = 5
"""The width of the score table's first column."""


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
