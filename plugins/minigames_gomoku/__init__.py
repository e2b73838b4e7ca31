"""Gomoku: five in a row."""

from collections.abc import Mapping
from typing import Any

from minigames import Challenge, Game, Opponent, Skin, hookimpl, lazy

from .challenges import CHALLENGES
from .formats import FORMATS
from .help_text import help_for
from .levels import LEVELS
from .options import Options
from .presets import PRESETS, WOOD

GAME = Game(
    id="gomoku",
    title="Gomoku",
    summary="Five in a row",
    help=help_for(Options()),
    rules=lazy("minigames_gomoku.rules:rules_for"),
    options=Options,
    view=lazy("minigames_gomoku.view:GomokuView"),
    levels=LEVELS,
    analyst=lazy("minigames_gomoku.analyst:GomokuAnalyst"),
    formats=FORMATS,
    presets=PRESETS,
    kernel="minigames_gomoku.ai.kernel.search",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_render(game: Game) -> list[Skin]:
    wood = Skin(id=WOOD, title="Wooden board", view=lazy("minigames_gomoku.wood:WoodenView"))
    return [wood] if game.id == GAME.id else []


@hookimpl
def minigames_discover(game: Game) -> tuple[Challenge, ...]:
    return CHALLENGES if game.id == GAME.id else ()


@hookimpl
def minigames_opponents(game: Game, settings: Mapping[str, Any]) -> list[Opponent]:
    if game.id != GAME.id or "engines" not in settings:
        return []
    from .engines import opponents

    return opponents(settings)
