"""Nine Men's Morris, with Lasker Morris and Twelve Men's Morris as variants."""

from collections.abc import Iterable
from pathlib import Path

from minigames import Challenge, Game, Preset, Skin, hookimpl, lazy, read_puzzles

from .ai.levels import LEVELS
from .content.lessons import LESSONS
from .content.rivals import CHALLENGES, STYLES
from .formats import FORMATS
from .rules.help import help_for
from .rules.options import Options
from .rules.variants import NINE, VARIANTS

SERIES = {"rivals": CHALLENGES, "lessons": LESSONS}
PUZZLES = Path(__file__).parent / "content" / "puzzles.jsonl"
PICTURE = """\
●─────●─────●
│  ○──┼──┐  │
├──┤     ├──○
│  └──○──┘  │
└─────┴─────●"""

SKINS = [
    Skin(
        id=id,
        title=id.title(),
        styles={"morris.board": f"bg:{ground} {ink}", "morris.point": ink},
        min_prestige=prestige,
    )
    for id, ground, ink, prestige in (("slate", "#87879f", "#303030", 4), ("turf", "#5f9f5f", "#003700", 55))
]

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


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_render(game: Game) -> list[Skin]:
    return SKINS if game.id == GAME.id else []


@hookimpl
def minigames_discover(game: Game, series: str = "rivals") -> Iterable[Challenge]:
    if game.id != GAME.id:
        return ()
    return read_puzzles(PUZZLES) if series == "puzzles" else SERIES.get(series, ())
