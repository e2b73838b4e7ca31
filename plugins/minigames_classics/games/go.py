"""Go, as the host finds it."""

from attrs import frozen

from minigames import Game, Preset, lazy, option

from ..formats import GO_SGF

HELP = """\
Hold more of the board than your opponent. Each of your stones is a point, and so is each empty point that only your \
stones surround. White adds the komi, for moving second.

Black begins. Place a stone on an empty point, or pass. Stones that touch along the lines are a group, and the empty \
points next to it are its liberties. Fill the last liberty of an opposing group, and you capture it.

A stone may not leave its own group with no liberty, nor bring back an earlier arrangement of the stones (ko).

After two passes in a row, agree on the dead stones, which count as captured. Pick a stone to mark its group, and \
then accept. The game ends when you have both accepted the same marks. If you disagree, resume: the marks go, and your \
opponent moves first. The next two passes then end the game with every stone alive, so capture the dead first.

To type a move, give its column and row, such as e5, or type pass. There is no column i."""

PICTURE = """\
┌─┬─┬─┬─┬─┬─┐
├─┼─●─○─┼─┼─┤
├─●─○─┼─○─┼─┤
├─┼─●─○─┼─●─┤
└─┴─┴─┴─┴─┴─┘"""


@frozen
class Options:
    size: int = option(9, "Lines each way.", between=(5, 19))
    komi: float = option(7.5, "The points that White gets for moving second.", between=(-100, 100))


GAME = Game(
    id="go",
    title="Go",
    summary="Surround the most",
    help=HELP,
    picture=PICTURE,
    options=Options,
    presets=tuple(
        Preset(id=f"{size}x{size}", title=f"{size}×{size}", summary=summary, options={"size": size})
        for size, summary in ((9, "A short game."), (13, "A game of middle length."), (19, "The full board."))
    ),
    rules=lazy("minigames_classics.go_opponent:GuidedGo"),
    view=lazy("minigames_classics.go:GoView"),
    formats=(GO_SGF,),
)
