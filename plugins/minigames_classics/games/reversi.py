"""Reversi, as the host finds it."""

from minigames import Game, lazy

from ..formats import REVERSI_SGF

HELP = """\
Have more discs than your opponent when neither of you can move.

Black begins. Place a disc so that a straight row of opposing discs lies between it and another of your own. Every \
row that you outflank in this way, in any of the eight directions, turns to your colour.

If you can outflank nothing you must pass, and if you can, you must move.

To type a move, give its column and row, such as f5, or type pass. The cell a1 is at the top left."""

PICTURE = """\
· · · · · ·
· · ○ ● · ·
· ● ● ● ● ·
· · ○ ○ ○ ·
· · · ● · ·"""

GAME = Game(
    id="reversi",
    title="Reversi",
    summary="Outflank and turn discs, as in Othello",
    help=HELP,
    picture=PICTURE,
    rules=lazy("minigames_classics.reversi:Reversi"),
    view=lazy("minigames_classics.reversi:ReversiView"),
    formats=(REVERSI_SGF,),
)
