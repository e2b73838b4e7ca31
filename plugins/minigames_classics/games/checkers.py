"""Checkers, as the host finds it."""

from minigames import Game, lazy

HELP = """\
Leave your opponent with no move, by capturing or blocking every piece.

Black begins. A man moves one square diagonally forwards, and captures by jumping forwards over an opposing piece to \
the empty square behind it. If you can jump you must, and the same piece goes on jumping for as long as it can. Among \
several captures you may choose any.

A man who reaches the far row is crowned, which ends the move. A king moves and jumps backwards too.

The game is drawn when a position occurs three times, or after forty moves each with no capture and no man moved.

The dark squares are numbered from 1, on Black's side, to 32. Type a move as 11-15, and a capture as 15x22 or \
15x22x31. The first and last squares are enough where they leave no doubt."""

PICTURE = """\
░░● ░░● ░░● ░░●
● ░░  ░░● ░░● ░░
░░  ░░● ░░  ░░
○ ░░○ ░░  ░░○ ░░
░░○ ░░○ ░░○ ░░○"""

GAME = Game(
    id="checkers",
    title="Checkers",
    summary="English draughts: jump, capture, crown",
    help=HELP,
    picture=PICTURE,
    rules=lazy("minigames_classics.checkers:Checkers"),
    view=lazy("minigames_classics.checkers:CheckersView"),
)
