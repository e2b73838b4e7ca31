"""Backgammon, as the host finds it."""

from attrs import evolve, frozen

from minigames import FREE_LEVELS, Game, Preset, lazy, option

HELP = """\
Move your 15 checkers from point 24 towards point 1, and be the first to bear them all off. You may bear off once all \
of them are home, on points 1 to 6.

Each die moves one checker, and a double is played four times. You must play both dice if you can, and the higher if \
only one can be played. A point with two or more of the other side's checkers is closed to you. Land on a single one, \
and it goes to the bar. A checker on the bar must enter, counting from 25, before any other moves.

A die bears off a checker from the point of its number, or from your highest point if that is lower. The win counts \
double, a gammon, if the loser has borne off none. It counts triple, a backgammon, if the loser also has a checker on \
the bar or in the winner's home.

Before you roll, you may double the stake. The other side may drop, and lose the present stake, or take. After a take, \
only the taker may double next. In a match, nobody may double in the game after a side first comes within one point \
of winning (the Crawford rule).

To move, pick a checker and then its point for each die. Or type the move, in any order: 24/18 13/11, 24/13, bar/22*, \
8/5(2) or 6/off."""

PICTURE = """\
○ · · ●│● · · ○
○     ●│●     ○
   [5] │ [3]
●     ○│○     ●
● · · ○│○ · · ●"""


@frozen
class Options:
    match: int = option(
        0, "The points that win a match. With 0, it is one game for its stake.", between=(0, 25)
    )
    cube: bool = option(True, "Whether the stake may be doubled.")


THINK = lazy("minigames_classics.backgammon_opponent:think")

GAME = Game(
    id="backgammon",
    title="Backgammon",
    summary="Race home, and bear off first",
    help=HELP,
    picture=PICTURE,
    options=Options,
    rules=lazy("minigames_classics.backgammon_opponent:EvaluatedBackgammon"),
    view=lazy("minigames_classics.backgammon:BackgammonView"),
    levels=tuple(
        evolve(level, opponent=evolve(level.opponent, think=THINK)) for level in FREE_LEVELS if level.opponent
    ),
    presets=(
        Preset(id="game", title="One game", summary="With the cube.", options={"match": 0, "cube": True}),
        Preset(
            id="match",
            title="Match to 5",
            summary="With the Crawford rule.",
            options={"match": 5, "cube": True},
        ),
        Preset(
            id="cubeless",
            title="No cube",
            summary="One game, with no doubling.",
            options={"match": 0, "cube": False},
        ),
    ),
)
