"""Nine Men's Morris, with Lasker Morris and Twelve Men's Morris as variants."""

from minigames import Challenge, Game, Preset, hookimpl, lazy

from .challenges import CHALLENGES
from .formats import FORMATS
from .help_text import help_for
from .levels import LEVELS
from .options import Options
from .variants import NINE, VARIANTS

GAME = Game(
    id="morris",
    title="Nine Men's Morris",
    summary="Close mills, take men",
    help=help_for(NINE),
    rules=lazy("minigames_morris.rules:Morris"),
    options=Options,
    view=lazy("minigames_morris.view:MorrisView"),
    levels=LEVELS,
    analyst=lazy("minigames_morris.analyst:MorrisAnalyst"),
    formats=FORMATS,
    presets=tuple(
        Preset(id=variant.id, title=variant.title, summary=variant.summary, options={"variant": variant.id})
        for variant in VARIANTS.values()
    ),
    kernel="minigames_morris.ai.kernel.search",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_discover(game: Game) -> tuple[Challenge, ...]:
    return CHALLENGES if game.id == GAME.id else ()
