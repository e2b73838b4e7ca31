"""Gomoku: five in a row."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from minigames import Game, Opponent, Skin, discover_hook, hookimpl

from .game import GAME as GAME

minigames_discover = discover_hook(
    GAME,
    rivals=f"{__name__}.content.rivals:CHALLENGES",
    lessons=f"{__name__}.content.lessons:LESSONS",
    puzzles=Path(__file__).parent / "content" / "puzzles.jsonl",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_render(game: Game) -> list[Skin]:
    from .content.skins import SKINS

    return SKINS if game.id == GAME.id else []


@hookimpl
def minigames_opponents(game: Game, settings: Mapping[str, Any]) -> list[Opponent]:
    if game.id != GAME.id or "engines" not in settings:
        return []
    from .protocols.gomocup.engines import opponents

    return opponents(settings)
