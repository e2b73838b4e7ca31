"""How each level plays, besides how far it looks."""

from attrs import frozen


@frozen(kw_only=True)
class Style:
    whim: float = 0.05
    """The most, in cells, by which chance may count against a placement."""
    foresight: float = 0.85
    """The chance that it gives an empty cell of being filled. At 0 it takes the board as it stands."""
    hope: int = 12
    """The deficit, in cells, from which it only places, so that a lost game comes to its end."""
    ambition: int = 4
    """The deficit, in cells, at which it would still rather play on than let nobody win."""
    placements: int = 8
    """How many placements it tries in each position."""
    others: int = 2
    """How many moves of the other kinds."""
    table_bits: int = 12


FULL_STRENGTH = Style(placements=10, others=3, table_bits=16)
STYLES = {
    "novice": Style(whim=24, foresight=0, hope=4, ambition=0),
    "apprentice": Style(whim=2, hope=6, ambition=0),
    "journeyman": Style(whim=1.4, hope=8, ambition=2),
    "master": Style(whim=0.4),
}
