"""Chess's moves among the numbers, comments and marks of PGN."""

import re
from contextlib import suppress

from minigames.pgn import GameText, Notation, ParsedGame

NOTATION = Notation(
    move=r"(?:[a-hKQRBNO][-a-hx:1-8=QRBNO]{1,7}+|0-0)(?:\([QRBN]\)[+#]?|[+#]?(?![^\s(){;$]))",
    # A number without a dot is a move's number if a move follows it. A check or "e.p." may stand apart.
    filler=r"[1-9]\d*+(?=\s++(?:[^\W\d½]|[♔-♟]|0-0))|[+#](?![^\s(){;$!?])|e\.?p\.?[+#]?(?![^\s(){;$!?])",
)


def main_line_words(pasted: str, *, chess960: bool) -> list[str]:
    """The moves in some pasted text, without numbers, annotations or a result.

    None are found in broken PGN, or in a game whose tags give it a start of its own.
    """
    # A list may be punctuated. A last `0-0` is castling here, so a result is appended to make that clear.
    text = re.sub(r"[,;]", " ", pasted)
    for ending in ("\n*", ""):
        with suppress(ValueError):
            game = ParsedGame(GameText(text=text + ending), NOTATION)
            return [] if "FEN" in game.tags or (chess960 and game.tags) else game.main_line.words
    return []
