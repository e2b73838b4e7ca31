"""Nine Men's Morris, as the host finds it at every start."""

from minigames import Game, Preset, lazy

from .ai.levels import LEVELS
from .content.rivals import STYLES
from .formats import FORMATS
from .rules.help import help_for
from .rules.options import Options
from .rules.variants import NINE, VARIANTS

PICTURE = """\
●─────●─────●
│  ○──┼──┐  │
├──┤     ├──○
│  └──○──┘  │
└─────┴─────●"""


GAME = Game(
    id="morris",
    title="Nine Men's Morris",
    summary="Close mills, take men",
    help=help_for(NINE),
    rules=lazy("minigames_morris.rules.rules:Morris"),
    options=Options,
    view=lazy("minigames_morris.view.view:MorrisView"),
    levels=LEVELS,
    analyst=lazy("minigames_morris.ai.coach.analyst:MorrisAnalyst"),
    formats=FORMATS,
    presets=tuple(
        Preset(id=variant.id, title=variant.title, summary=variant.summary, options={"variant": variant.id})
        for variant in VARIANTS.values()
    ),
    styles=STYLES,
    picture=PICTURE,
    kernel="minigames_morris.ai.kernel.search",
)
