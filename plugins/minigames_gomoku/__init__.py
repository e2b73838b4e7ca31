"""Gomoku: five in a row."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from minigames import Challenge, Game, Opponent, Skin, hookimpl, lazy, read_puzzles

from .ai.levels import LEVELS
from .content.lessons import LESSONS
from .content.presets import PRESETS, WOOD
from .content.rivals import CHALLENGES, STYLES
from .formats import FORMATS
from .rules.help import help_for
from .rules.options import Options

SERIES = {"rivals": CHALLENGES, "lessons": LESSONS}
PUZZLES = Path(__file__).parent / "content" / "puzzles.jsonl"
PICTURE = """\
· · · · ● · ·
· · ○ ● · · ·
· · ● ○ ○ · ·
· ● ○ · · · ·
· · · · · · ·"""

WOODEN_VIEW = lazy("minigames_gomoku.view.wood:WoodenView")
SKINS = [
    Skin(id=WOOD, title="Wooden board", view=WOODEN_VIEW),
    Skin(
        id="jade",
        title="Jade",
        view=WOODEN_VIEW,
        styles={"gomoku.board": "#005f5f bg:#5faf87"},
        min_prestige=20,
    ),
]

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


@hookimpl
def minigames_opponents(game: Game, settings: Mapping[str, Any]) -> list[Opponent]:
    if game.id != GAME.id or "engines" not in settings:
        return []
    from .protocols.gomocup.engines import opponents

    return opponents(settings)
