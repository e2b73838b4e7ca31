"""How the levels differ, beyond the depth in their budgets."""

from attrs import frozen


@frozen(kw_only=True)
class Style:
    fours: int = 0
    """The longest win by fours that it looks for, for either side, in the winner's moves."""
    whim: int
    """The most that chance adds to a move's score, so that games differ."""
    four_cost: int = 150
    """What a four must gain to be worth spending."""
    lapses: float = 0
    """The share of moves on which it sees only its own stones, and fives."""
    selective: bool = False
    """Whether it uses the selective search and the fitted evaluation."""


GRANDMASTER = Style(fours=10, whim=6, four_cost=10, selective=True)
STYLES = {
    "novice": Style(whim=400, lapses=0.5),
    "apprentice": Style(whim=120),
    "journeyman": Style(fours=4, whim=40),
    "master": Style(fours=10, whim=20),
    "grandmaster": GRANDMASTER,
}
