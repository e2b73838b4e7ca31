"""How the levels differ, beyond the depth in their budgets."""

from attrs import frozen

from minigames import Budget, LevelSettings, expected_payoff

from .kernel.board import PROVED
from .levels import LEVELS

# The score at which a side expects to win 73% of games, by the plain and the fitted evaluation.
PLAIN_SCALE, FITTED_SCALE = 1500, 200


def payoff(score: float, scale: int) -> float:
    """What a score is expected to bring. Only a proof gives 0 or 1."""
    if abs(score) >= PROVED:
        return float(score > 0)
    return 0.01 + 0.98 * expected_payoff(score, scale)


@frozen(kw_only=True)
class Settings:
    fours: int = 0
    """The longest win by fours that it looks for, for either side, in the winner's moves."""
    noise: int
    """The most that chance adds to a move's score, so that games differ."""
    four_cost: int = 150
    """What a four must gain to be worth spending."""
    lapse_rate: float = 0.0
    """The share of quiet moves on which it attends only to its own lines. An open three makes that rarer."""
    opening_depth: int
    """How deeply the selective search weighs Swap2's stones and colours."""
    selective: bool = False
    """Whether it uses the selective search and the fitted evaluation."""

    def payoff(self, score: int) -> float:
        return payoff(score, FITTED_SCALE if self.selective else PLAIN_SCALE)


GRANDMASTER = Settings(fours=10, noise=6, four_cost=10, opening_depth=40, selective=True)
BY_LEVEL = {
    "novice": Settings(noise=400, opening_depth=1, lapse_rate=0.85),
    "apprentice": Settings(noise=350, opening_depth=2),
    "journeyman": Settings(fours=4, noise=150, opening_depth=4),
    "master": Settings(fours=10, noise=20, opening_depth=7),
    "grandmaster": GRANDMASTER,
}

BETWEEN = {
    765: (Budget(depth=2), Settings(noise=400, opening_depth=1, lapse_rate=0.44)),
    915: (Budget(depth=2), Settings(noise=380, opening_depth=1, lapse_rate=0.22)),
    1040: (Budget(depth=2), Settings(noise=350, opening_depth=2, lapse_rate=0.045)),
    1720: (Budget(nodes=300), GRANDMASTER),
    1800: (Budget(nodes=800), GRANDMASTER),
    1880: (Budget(nodes=2000), GRANDMASTER),
    1950: (Budget(nodes=6000), GRANDMASTER),
    2020: (Budget(nodes=25_000), GRANDMASTER),
    2090: (Budget(nodes=100_000), GRANDMASTER),
}

settings_for = LevelSettings(LEVELS, BY_LEVEL, BETWEEN, GRANDMASTER).for_turn
