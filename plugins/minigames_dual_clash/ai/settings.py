"""How each level plays, besides how far it looks."""

from attrs import evolve, frozen

from minigames import Budget, LevelSettings, Turn

from ..board import Board
from ..rules.options import Options
from .levels import CLASSIC_LEVELS, LEVELS


@frozen(kw_only=True)
class Settings:
    noise: float = 0.05
    """The largest random penalty on a placement, in cells."""
    missed_share: float = 0.0
    """The share of its quiet moves that it does not think of. One that gains at once is harder to miss."""
    give_up_deficit: int = 12
    """The deficit, in cells, from which it only places, so that a lost game comes to its end."""
    contempt: int = 4
    """The deficit, in cells, up to which it prefers playing on to a game that nobody wins."""
    placements: int = 8
    """How many placements it tries in each position."""
    others: int = 2
    """How many moves of the other kinds."""


FULL_STRENGTH = Settings(placements=10, others=3)
BY_LEVEL = {
    "novice": Settings(noise=2.0, missed_share=0.987, give_up_deficit=4, contempt=0),
    "apprentice": Settings(noise=2.0, give_up_deficit=6, contempt=0),
    "journeyman": Settings(noise=1.4, give_up_deficit=8, contempt=2),
    "master": Settings(noise=0.4),
    "grandmaster": FULL_STRENGTH,
}

# Each step between the levels: its rating under the Balanced rules and under the Classic, its budget and its settings.
_BETWEEN = (
    (785, 830, Budget(depth=1), evolve(BY_LEVEL["apprentice"], missed_share=0.979)),
    (1070, 1110, Budget(depth=1), evolve(BY_LEVEL["apprentice"], missed_share=0.962)),
    (1455, 1490, Budget(depth=1), evolve(BY_LEVEL["apprentice"], missed_share=0.913)),
    (1930, 1930, Budget(depth=1), evolve(BY_LEVEL["apprentice"], missed_share=0.77)),
    (2185, 2055, Budget(depth=1), evolve(BY_LEVEL["apprentice"], missed_share=0.58)),
    (3395, 2770, Budget(depth=2), Settings(noise=0.8)),
    (3830, 3040, Budget(depth=3), Settings(noise=0.6)),
    (4530, 3450, Budget(nodes=20_000), FULL_STRENGTH),
    (4780, 3630, Budget(nodes=100_000), FULL_STRENGTH),
)

_BALANCED, _CLASSIC = (
    LevelSettings(
        levels,
        BY_LEVEL,
        {ratings[column]: (budget, settings) for *ratings, budget, settings in _BETWEEN},
        FULL_STRENGTH,
    )
    for column, levels in enumerate((LEVELS, CLASSIC_LEVELS))
)


def settings_for(turn: Turn[Board], options: Options) -> tuple[Turn[Board], Settings]:
    classic = not (options.ration or options.compensation or options.tie_break)
    return (_CLASSIC if classic else _BALANCED).for_turn(turn)
