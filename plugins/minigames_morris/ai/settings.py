"""The handicaps of each level and rating, besides the limit on depth."""

from attrs import frozen

from minigames import Budget, LevelSettings

from .levels import LEVELS


@frozen
class Settings:
    noise: int = 2
    """The most by which it overrates a move, in hundredths of a man. A little keeps games from repeating."""
    missed_share: float = 0.0
    """The share of its quiet moves that it does not think of. One that closes or blocks a mill is harder to miss."""


FULL_STRENGTH = Settings()
BY_LEVEL = {
    "novice": Settings(120, missed_share=0.7),
    "apprentice": Settings(185),
    "journeyman": Settings(62),
    "master": Settings(6),
    "grandmaster": FULL_STRENGTH,
}

BETWEEN = {
    760: (Budget(depth=2), Settings(120, 0.52)),
    910: (Budget(depth=2), Settings(120, 0.28)),
    # From here up it uses the network, which is so much stronger that it needs far more noise to match Master.
    1700: (Budget(nodes=500), Settings(360)),
    1890: (Budget(nodes=500), Settings(135)),
    2070: (Budget(nodes=500), Settings(50)),
    2230: (Budget(nodes=1500), FULL_STRENGTH),
    2350: (Budget(nodes=8000), FULL_STRENGTH),
    2420: (Budget(nodes=60_000), FULL_STRENGTH),
}

settings_for = LevelSettings(LEVELS, BY_LEVEL, BETWEEN, FULL_STRENGTH).for_turn
