"""Compensation for the seats that do not make the last move.

Nothing can undo the last placement, so whoever makes it has the edge. How great that is follows from the mode.
"""

from .options import Adjacency, Options, Resolution

# For two, three and four players: what is added to the score of the seat that moved last, and of each after it.
# They were fitted to games between equal levels with a ration of one. Saved games depend on them.
_COMPENSATION: dict[tuple[Resolution, Adjacency], tuple[tuple[int, ...], ...]] = {
    ("neutral_intermediary", "orthogonal4"): ((0, 2), (0, 1, 1), (0, 2, 1, 1)),
    ("neutral_intermediary", "orthogonal_plus_diagonal8"): ((0, 4), (0, 3, 2), (0, 3, 3, 2)),
    ("direct_transfer", "orthogonal4"): ((0, 5), (0, 1, 3), (0, 1, 4, 1)),
    ("direct_transfer", "orthogonal_plus_diagonal8"): ((0, 21), (0, 5, 6), (0, 9, 6, 8)),
}


def compensation(options: Options) -> tuple[int, ...]:
    if not options.compensation:
        return ()
    return _COMPENSATION[options.resolution, options.adjacency][options.players - 2]
