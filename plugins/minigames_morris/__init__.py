"""Nine Men's Morris."""

from minigames import Budget, Challenge, Game, Profile, hookimpl, ladder, lazy

from .challenges import challenges
from .options import Options

HELP = """\
Take turns to place nine men each, then to slide one along a line to the next point.

Three of your men on one line are a mill. Closing a mill takes one opposing man, though not from a mill \
while another is left. Slide a man out of a mill and back to close it again.

A side with three men left may fly to any empty point, unless flying is off. You win when the other side \
has two men, or cannot move. After placing, the same position three times is a draw, and so are fifty \
moves each without a capture.

Moves are typed as d2, d2-d3 or, to take the man on a1, d2-d3xa1."""

GAME = Game(
    id="morris",
    title="Nine Men's Morris",
    summary="Close mills, take men",
    help=HELP,
    rules=lazy("minigames_morris.rules:Morris"),
    options=Options,
    view=lazy("minigames_morris.view:MorrisView"),
    levels=ladder(
        lazy("minigames_morris.ai:think"),
        novice=Budget(depth=2, seconds=1.9),
        apprentice=Budget(depth=3, seconds=1.9),
        journeyman=Budget(depth=4, seconds=1.9),
        master=Budget(depth=5, seconds=1.9),
        grandmaster=Budget(),
    ),
    kernel="minigames_morris.ai.kernel.search",
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]


@hookimpl
def minigames_discover(game: Game, profile: Profile) -> list[Challenge]:
    return challenges(profile.wins.get(GAME.id, 0)) if game.id == GAME.id else []
