"""From an expected margin to winning chances. The figures were fitted to games between Masters."""

from minigames import expected_payoff

from ...board import EMPTY, Board
from ...rules.options import Adjacency, Options, Resolution

# In cells: what it is worth to be due to make the last placement, and the spread of the final margins.
_FITS: dict[tuple[Resolution, Adjacency], tuple[float, float]] = {
    ("neutral_intermediary", "orthogonal4"): (0.7, 2.0),
    ("neutral_intermediary", "orthogonal_plus_diagonal8"): (1.3, 2.4),
    ("direct_transfer", "orthogonal4"): (1.8, 3.3),
    ("direct_transfer", "orthogonal_plus_diagonal8"): (6.0, 8.0),
}
EARLY_TURNS = 60
"""With this many turns to go, a margin is half as sure as at the very end."""
UNPROVED_WIN_CHANCES = 0.9
"""The least chances of a seat that the search sees winning, where that is not proved."""
UNPROVED_MARGIN = 0.001
"""How near an unproved score may come to 0 or 1."""


def last_placement_edge(options: Options) -> float:
    return 0 if options.compensation else _FITS[options.resolution, options.adjacency][0]


def winning_chances(options: Options, state: Board, margin: float, foreseen: float | None) -> float:
    """The mover's expected payoff. `foreseen` is the payoff, 0 or 1, if the search saw the game decided."""
    turns = min(state.cells.count(EMPTY), state.turns_left) if state.rations else state.turns_left
    spread = _FITS[options.resolution, options.adjacency][1]
    scale = 0.75 * spread * (1 + min(turns, EARLY_TURNS) / EARLY_TURNS)
    chances = expected_payoff(margin, scale, seats=options.players)
    if foreseen is not None:
        chances = (1 - UNPROVED_WIN_CHANCES) * chances + UNPROVED_WIN_CHANCES * foreseen
    return UNPROVED_MARGIN + (1 - 2 * UNPROVED_MARGIN) * chances
