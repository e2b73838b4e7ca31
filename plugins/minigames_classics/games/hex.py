"""Hex, as the host finds it."""

from attrs import frozen

from minigames import Game, lazy, option

from ..formats import HEX_SGF

HELP = """\
Join your two sides of the board with an unbroken chain of your stones. Black joins the top to the bottom, and White \
the left to the right. A corner belongs to both of its sides.

Black begins, and the players take turns to place a stone on any empty cell. Stones never move, and a game cannot \
be drawn.

Moving first is a great advantage, so White may answer the first stone with swap. That stone is then mirrored across \
the long diagonal and becomes White's, and Black moves again.

To type a move, give its column and row, such as f6. The cell a1 is at the top left."""

PICTURE = """\
· · ● · ·
 · ○ ● · ·
  · ● ○ ○ ·
   · ● · · ·
    · · · ○ ·"""


@frozen
class Options:
    size: int = option(11, "Cells along each side.", between=(3, 19))
    swap: bool = option(True, "Whether White may take over Black's first stone.")


GAME = Game(
    id="hex",
    title="Hex",
    summary="Join your two sides",
    help=HELP,
    picture=PICTURE,
    options=Options,
    rules=lazy("minigames_classics.hex:Hex"),
    view=lazy("minigames_classics.hex:HexView"),
    formats=(HEX_SGF,),
)
