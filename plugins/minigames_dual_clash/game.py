"""Dual Clash, as the host finds it at every start."""

from minigames import Game, lazy

from .ai.levels import LEVELS
from .content.presets import PRESETS
from .content.rivals import STYLES
from .rules.options import Options

HELP = """\
Have the highest score when the board is full or the turns run out: 1 a cell, and 50 for each full row or \
column. Each cell that you claim infects its neighbours.

Instead of claiming a cell you may blow up one of your own, or plant a bomb and detonate it later. \
The Balanced rules allow each player one such move in a game, and the Classic rules any number.

Two options set the mode: adjacency says which neighbours are infected, and resolution what becomes of them."""

PICTURE = """\
● ● ● · ~ □ □
● ● ~ · □ □ □
● · # · # · □
● ● · ~ · □ □
· ● ● · ~ · □"""


GAME = Game(
    id="dual-clash",
    title="Dual Clash",
    summary="A war for territory, for two to four",
    help=HELP,
    rules=lazy("minigames_dual_clash.rules.rules:DualClash"),
    options=Options,
    view=lazy("minigames_dual_clash.view.view:DualClashView"),
    levels=LEVELS,
    analyst=lazy("minigames_dual_clash.ai.coach.analyst:DualClashAnalyst"),
    presets=PRESETS,
    styles=STYLES,
    picture=PICTURE,
    kernel="minigames_dual_clash.ai.kernel.search",
)
