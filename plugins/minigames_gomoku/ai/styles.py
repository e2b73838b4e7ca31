"""How the levels differ, beyond the depth in their budgets."""

from attrs import frozen

from minigames import expected_payoff

from .kernel.board import PROVED

# The score at which a side expects to win 73% of games, by the plain and the fitted evaluation.
PLAIN_SCALE, FITTED_SCALE = 1500, 200


@frozen(kw_only=True)
class Style:
    fours: int = 0
    """The longest win by fours that it looks for, for either side, in the winner's moves."""
    whim: int
    """The most that chance adds to a move's score, so that games differ."""
    four_cost: int = 150
    """What a four must gain to be worth spending."""
    lapses: float = 0
    """The share of moves on which it sees nothing but fives."""
    opening_depth: int
    """How deeply the selective search weighs Swap2's stones and colours."""
    selective: bool = False
    """Whether it uses the selective search and the fitted evaluation."""

    def payoff(self, score: int) -> float:
        """What a score is expected to bring. Only a proof gives 0 or 1."""
        if abs(score) >= PROVED:
            return float(score > 0)
        return 0.01 + 0.98 * expected_payoff(score, FITTED_SCALE if self.selective else PLAIN_SCALE)


GRANDMASTER = Style(fours=10, whim=6, four_cost=10, opening_depth=40, selective=True)
STYLES = {
    "novice": Style(whim=400, opening_depth=1, lapses=0.5),
    "apprentice": Style(whim=350, opening_depth=2),
    "journeyman": Style(fours=4, whim=150, opening_depth=4),
    "master": Style(fours=10, whim=20, opening_depth=7),
    "grandmaster": GRANDMASTER,
}
