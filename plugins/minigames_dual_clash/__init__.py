"""Dual Clash: claim cells, infect their neighbours, and blow up what you cannot take."""

from minigames import Challenge, Game, hookimpl, lazy

from .challenges import CHALLENGES
from .levels import LEVELS
from .options import Options
from .presets import PRESETS

HELP = """\
Each cell that you claim infects its neighbours. When the board is full or the turns run out, the highest \
score wins: 1 a cell, and 50 for each full row or column.

Instead of claiming a cell you may blow up one of your own, or plant a bomb and detonate it later. \
The Balanced rules allow each player one such move in a game, and the Classic rules any number.

Two options set the mode: adjacency says which neighbours are infected, and resolution what becomes of them."""

GAME = Game(
    id="dual-clash",
    title="Dual Clash",
    summary="A war for territory, for two to four",
    help=HELP,
    rules=lazy("minigames_dual_clash.rules:DualClash"),
    options=Options,
    view=lazy("minigames_dual_clash.view:DualClashView"),
    levels=LEVELS,
    analyst=lazy("minigames_dual_clash.analyst:DualClashAnalyst"),
    presets=PRESETS,
    kernel="minigames_dual_clash.ai.kernel.search",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_discover(game: Game) -> tuple[Challenge, ...]:
    return CHALLENGES if game.id == GAME.id else ()
