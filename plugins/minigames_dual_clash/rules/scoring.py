"""Move points, and who wins a finished game."""

from collections.abc import Iterable

from attrs import evolve

from minigames import Outcome

from ..board import EMPTY, GRAY, Board

PLACEMENT_POINTS = 1
CORNER_POINTS = 2
GRAYING_POINTS = 2
CLAIMING_POINTS = 3


def placement_points(index: int, size: int) -> int:
    """The move points for claiming a cell, without those for its neighbours."""
    in_corner = index in (0, size - 1, size * (size - 1), size * size - 1)
    return PLACEMENT_POINTS + CORNER_POINTS * in_corner


def infection_points(held: str, becomes: str) -> int:
    """The move points for what a placement does to one neighbour."""
    return CLAIMING_POINTS if held == GRAY else GRAYING_POINTS if becomes == GRAY else 0


def final_outcome(state: Board, *, tie_break: bool) -> Outcome:
    seats = len(state.points)
    scores = tuple(state.score(seat) for seat in range(seats))
    best, grays = max(scores), state.cells.count(GRAY)
    leaders = sorted((seat for seat in range(seats) if scores[seat] == best), key=lambda s: -state.points[s])
    points = [state.points[seat] for seat in leaders]
    end = "no turns are left" if EMPTY in state.cells else "the board is full"
    if len(leaders) == 1 and (tie_break or best > grays):
        result = Outcome.win(leaders[0], f"{end}, {_ranking(scores)}", seats=seats)
    elif len(leaders) == 1:
        result = Outcome.draw(f"{end}, and no score beats the {grays} gray", seats=seats)
    elif not tie_break:
        result = Outcome.draw(f"{end}, and the top score of {best} is shared", seats=seats)
    elif points[0] > points[1]:
        reason = f"{end}, level at {best}, and {_ranking(points)} on move points"
        result = Outcome.win(leaders[0], reason, seats=seats)
    else:
        result = Outcome.draw(f"{end}, level at {best}, and at {points[0]} move points", seats=seats)
    return evolve(result, scores=scores)


def _ranking(figures: Iterable[int]) -> str:
    return " to ".join(map(str, sorted(figures, reverse=True)))
