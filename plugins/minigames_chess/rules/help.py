"""How to play, in each variant."""

_TYPING_AND_DRAWS = """\
Or type the move: e4, Nf3, exd5, O-O, e8=Q or g1f3. Small letters will do.

Stalemate, a third repetition, fifty moves with no capture or pawn move, and too little material to mate \
are draws at once."""

_GOAL = "Checkmate the other king: attack it so that it cannot escape."

HELP = f"""\
{_GOAL} To move, pick a piece, then its square.

To castle, pick the king, then its target or its rook.

{_TYPING_AND_DRAWS}"""

CHESS960_HELP = f"""\
{_GOAL} To move, pick a piece, then its square.

To castle, pick the king, then its rook.

{_TYPING_AND_DRAWS}

Chess960 shuffles the pieces behind the pawns. Castling ends as it does in standard chess, wherever the king and \
rook began: O-O puts them on the g- and f-files, and O-O-O on the c- and d-files. No other piece may stand on a \
square that either crosses or lands on, and the king may not be in check, cross an attacked square or land on one."""
