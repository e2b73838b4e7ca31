"""Dual Clash: claim cells, infect their neighbours, and blow up what you cannot take."""

from pathlib import Path

from minigames import Game, Skin, discover_hook, hookimpl

from .game import GAME as GAME

minigames_discover = discover_hook(
    GAME,
    rivals=f"{__name__}.content.rivals:CHALLENGES",
    lessons=f"{__name__}.content.lessons:LESSONS",
    campaign=f"{__name__}.content.campaign:CAMPAIGN",
    puzzles=Path(__file__).parent / "content" / "puzzles.jsonl",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_render(game: Game) -> list[Skin]:
    from .view.skins import SKINS

    return SKINS if game.id == GAME.id else []
