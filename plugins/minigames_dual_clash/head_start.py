"""Compensation for the seats that are not due to fill the last cell.

Nothing can undo the last placement, so whoever is due to make it has the edge. Which seat that is follows from
the number of empty cells, and how great the edge is from the mode.
"""

from .board import EMPTY
from .options import Adjacency, Options, Resolution

# For two, three and four players: the head start of the seat that is due to move last, and of each after it.
# They were fitted to games between equal levels with a ration of one. Saved games depend on them.
_HEAD_STARTS: dict[tuple[Resolution, Adjacency], tuple[tuple[int, ...], ...]] = {
    ("neutral_intermediary", "orthogonal4"): ((0, 1), (0, 0, 0), (0, 0, 0, 0)),
    ("neutral_intermediary", "orthogonal_plus_diagonal8"): ((0, 2), (0, 1, 1), (0, 1, 1, 1)),
    ("direct_transfer", "orthogonal4"): ((0, 2), (0, 1, 1), (0, 1, 1, 1)),
    ("direct_transfer", "orthogonal_plus_diagonal8"): ((0, 6), (0, 2, 2), (0, 5, 4, 5)),
}


def head_starts(options: Options, cells: str, first: int) -> tuple[int, ...]:
    """What is added to each seat's score in a game that the seat `first` starts from `cells`, if anything."""
    if not options.head_start:
        return ()
    seats = options.players
    last = (first + cells.count(EMPTY) - 1) % seats
    from_last = _HEAD_STARTS[options.resolution, options.adjacency][seats - 2]
    return tuple(from_last[(seat - last) % seats] for seat in range(seats))
