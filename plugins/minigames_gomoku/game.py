"""Gomoku, as the host finds it at every start."""

from minigames import Game, lazy

from .ai.levels import LEVELS
from .content.presets import PRESETS
from .content.rivals import STYLES
from .formats import FORMATS
from .rules.help import help_for
from .rules.options import Options

PICTURE = """\
· · · · ● · ·
· · ○ ● · · ·
· · ● ○ ○ · ·
· ● ○ · · · ·
· · · · · · ·"""


GAME = Game(
    id="gomoku",
    title="Gomoku",
    summary="Five in a row",
    help=help_for(Options()),
    rules=lazy("minigames_gomoku.rules.rules:rules_for"),
    options=Options,
    view=lazy("minigames_gomoku.view.view:GomokuView"),
    levels=LEVELS,
    analyst=lazy("minigames_gomoku.ai.coach.analyst:GomokuAnalyst"),
    formats=FORMATS,
    presets=PRESETS,
    styles=STYLES,
    picture=PICTURE,
    kernel="minigames_gomoku.ai.kernel.search",
)
