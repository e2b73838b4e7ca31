"""2048, as the host finds it."""

from minigames import Game, lazy

HELP = """\
Slide the tiles with the arrow keys, and score as much as you can. Two equal tiles that meet merge into their sum, \
which is added to your score. Make a 2048 tile to win, and play on for a higher score.

Every tile slides as far as it can, and merges at most once in a move. Then a new tile appears on an empty cell: a 2, \
or one time in ten a 4. The game ends when no tile can move.

To type a move, give left, right, up or down."""

PICTURE = """\
  ·   ·   2   ·
  ·   4   8   2
  4  16  32   8
512 256 128  64"""

GAME = Game(
    id="2048",
    title="2048",
    summary="Slide and merge the tiles",
    help=HELP,
    picture=PICTURE,
    rules=lazy("minigames_classics.twenty_forty_eight:TwentyFortyEight"),
    view=lazy("minigames_classics.twenty_forty_eight:TilesView"),
)
