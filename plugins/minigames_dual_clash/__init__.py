"""Dual Clash: claim cells, infect their neighbours, and blow up what you cannot take."""

from collections.abc import Iterable
from pathlib import Path

from minigames import Challenge, Game, Skin, hookimpl, lazy, read_puzzles

from .ai.levels import LEVELS
from .content.campaign import CAMPAIGN
from .content.lessons import LESSONS
from .content.presets import PRESETS
from .content.rivals import CHALLENGES, STYLES
from .rules.options import Options
from .view.look import PASTEL_STYLES

HELP = """\
Have the highest score when the board is full or the turns run out: 1 a cell, and 50 for each full row or \
column. Each cell that you claim infects its neighbours.

Instead of claiming a cell you may blow up one of your own, or plant a bomb and detonate it later. \
The Balanced rules allow each player one such move in a game, and the Classic rules any number.

Two options set the mode: adjacency says which neighbours are infected, and resolution what becomes of them."""

SERIES = {"rivals": CHALLENGES, "lessons": LESSONS, "campaign": CAMPAIGN}
PUZZLES = Path(__file__).parent / "content" / "puzzles.jsonl"
PICTURE = """\
● ● ● · ~ □ □
● ● ~ · □ □ □
● · # · # · □
● ● · ~ · □ □
· ● ● · ~ · □"""

SKINS = [Skin(id="pastel", title="Pastel", styles=PASTEL_STYLES, min_prestige=35)]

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
