"""Nine Men's Morris."""

from minigames import Challenge, Game, hookimpl, lazy

from .challenges import CHALLENGES
from .formats import FORMATS
from .levels import LEVELS
from .options import Options

HELP = """\
Take turns to place nine men each, then to slide one along a line to the next point.

Three of your men on one line are a mill. Closing a mill takes one opposing man, though not from a mill \
while another is left. Slide a man out of a mill and back to close it again.

A side with three men left may fly to any empty point, unless flying is off. You win when the other side \
has two men, or cannot move. After placing, the same position three times is a draw, and so are fifty \
moves each without a capture.

Moves are typed as d2, d2-d3 or, to take the man on a1, d2-d3xa1. The man to take may also be typed on a line of \
its own, and several moves may be pasted at once."""

GAME = Game(
    id="morris",
    title="Nine Men's Morris",
    summary="Close mills, take men",
    help=HELP,
    rules=lazy("minigames_morris.rules:Morris"),
    options=Options,
    view=lazy("minigames_morris.view:MorrisView"),
    levels=LEVELS,
    formats=FORMATS,
    kernel="minigames_morris.ai.kernel.search",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_discover(game: Game) -> tuple[Challenge, ...]:
    return CHALLENGES if game.id == GAME.id else ()
