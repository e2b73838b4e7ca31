"""Gomoku: five in a row."""

from collections.abc import Mapping
from typing import Any

from minigames import Challenge, Game, Opponent, hookimpl, lazy

from .challenges import CHALLENGES
from .formats import FORMATS
from .levels import LEVELS
from .options import Options

HELP = """\
Take turns to place a stone on any empty point. Five in a row wins: across, down or on a diagonal.

Three in a row with both ends open must be blocked at once. To win, make two threats with one stone.

A point is typed as its column and row: h8 is the centre."""

GAME = Game(
    id="gomoku",
    title="Gomoku",
    summary="Five in a row",
    help=HELP,
    rules=lazy("minigames_gomoku.rules:Gomoku"),
    options=Options,
    view=lazy("minigames_gomoku.view:GomokuView"),
    levels=LEVELS,
    formats=FORMATS,
    kernel="minigames_gomoku.ai.kernel.search",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_discover(game: Game) -> tuple[Challenge, ...]:
    return CHALLENGES if game.id == GAME.id else ()


@hookimpl
def minigames_opponents(game: Game, settings: Mapping[str, Any]) -> list[Opponent]:
    if game.id != GAME.id or "engines" not in settings:
        return []
    from .engines import opponents

    return opponents(settings)
