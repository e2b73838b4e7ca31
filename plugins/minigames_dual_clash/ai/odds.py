"""The odds on who ends up with a cell, worked out from the transition function.

Who holds a cell now matters less than how many empty neighbours it has, since a placement on each of
them infects it again. So a cell is a Markov chain, with one step for each empty neighbour, taken by
whichever seat places there. One with none is settled.
"""

from functools import cache
from math import log2
from statistics import fmean

from ..board import LINE_BONUS
from ..rules.options import Resolution
from .bridge import transitions
from .kernel.board import EMPTY, EXPOSURE_MASK, GRAY, KIND_SHIFT, KINDS, MAX_SEATS, STATUSES
from .kernel.evaluation import CELL, LANE, STAGES, Odds

FILLED = 0.85
"""The chance that an empty cell is filled, while turns are plenty."""
LINE_TRUST = 0.5
"""The part of the bonus that a line counts for before the end, since an explosion can still break it."""
DOUBT_PER_HALVING = 8
"""A cell's doubt is minus the logarithm of its odds, so that a line's is the sum of its cells'."""
MOST_DOUBT = 100
LONGEST_LINE = 9
MOST_NEIGHBOURS = 8

Chances = list[float]
"""The chance that a cell ends as each colour, and as gray."""


@cache
def odds(resolution: Resolution, seats: int) -> Odds:
    """The tables, for one resolution and number of seats.

    For each stage, seat to move and status:

    - shares: the chances, packed in lanes;
    - doubts: their doubts, packed likewise;
    - stakes: the lead that the cell gives the mover;
    - gains: what the mover adds to that by infecting it.
    """
    infected = transitions(resolution)
    shares, doubts, stakes, gains = ([0] * (STAGES * MAX_SEATS * STATUSES) for _ in range(4))
    for stage in range(STAGES):
        fates = _final_owners(infected[:seats], FILLED * stage / (STAGES - 1))
        for mover in range(seats):
            odds_offset = (stage * MAX_SEATS + mover) * STATUSES
            for status, chances in fates.items():
                rivals = (sum(chances[:seats]) - chances[mover]) / (seats - 1)
                shares[odds_offset + status] = _packed([round(CELL * chance) for chance in chances])
                doubts[odds_offset + status] = _packed([_doubt(chance) for chance in chances[:seats]])
                stakes[odds_offset + status] = round(CELL * (chances[mover] - rivals))
                if exposure := status & EXPOSURE_MASK:
                    after = _status(infected[mover][status >> KIND_SHIFT], exposure - 1)
                    gains[odds_offset + status] = stakes[odds_offset + after] - stakes[odds_offset + status]
    lines = [
        round(LINE_TRUST * LINE_BONUS * CELL / 2 ** (doubt / DOUBT_PER_HALVING))
        for doubt in range(LONGEST_LINE * MOST_DOUBT + 1)
    ]
    return Odds(shares=shares, doubts=doubts, stakes=stakes, gains=gains, lines=lines)


def _final_owners(infected: list[list[int]], filled: float) -> dict[int, Chances]:
    """The chances by status, least exposed first, if each empty cell is filled with the chance `filled`."""
    seats, ends = range(len(infected)), range(GRAY + 1)
    fates: dict[int, Chances] = {}

    def step(if_unfilled: Chances, if_filled_by: list[int]) -> Chances:
        return [
            (1 - filled) * if_unfilled[end] + filled * fmean(fates[status][end] for status in if_filled_by)
            for end in ends
        ]

    for exposure in range(MOST_NEIGHBOURS + 1):
        for kind in range(KINDS):
            if kind == EMPTY:
                chances = step([0] * len(ends), [_status(seat, exposure) for seat in seats])
            elif exposure:
                outcomes = [_status(infected[seat][kind], exposure - 1) for seat in seats]
                chances = step(fates[_status(kind, exposure - 1)], outcomes)
            else:
                chances = [float(end == kind) for end in ends]
            fates[_status(kind, exposure)] = chances
    return fates


def _status(kind: int, exposure: int) -> int:
    return kind << KIND_SHIFT | exposure


def _doubt(chance: float) -> int:
    return min(MOST_DOUBT, round(-DOUBT_PER_HALVING * log2(chance))) if chance else MOST_DOUBT


def _packed(lanes: list[int]) -> int:
    return sum(value << LANE * lane for lane, value in enumerate(lanes))
