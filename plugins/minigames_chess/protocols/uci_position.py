"""The arguments of UCI's `position`."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from ..rules.position import FIFTY_MOVES, Position, after, set_up

FEN_FIELDS = 6

_FEN_FIELD = re.compile(r"[^/]*/.*|[w-]|[a-hkq]{1,4}|[a-h][1-8]|-?[0-9]+", re.IGNORECASE)
# Skipping a mistyped move would make the engine search for the wrong side.
_MEANT_AS_MOVE = re.compile(r"[a-hkqrnx0-9-]{0,5}[a-h][0-9].{0,3}|0000|[o0]-[o0].*")


def read_position(words: Sequence[str], *, chess960: bool = False) -> tuple[Position, list[str]]:
    """The position, and the unknown words, which UCI says to ignore. Raises ValueError with the reason."""
    lowered = [word.lower() for word in words]
    end = lowered.index("moves") if "moves" in lowered else len(words)
    start = next((at for at in range(end) if lowered[at] in ("startpos", "fen")), end)
    fields: list[str] = []
    unknown = list(words[:start])
    for word in words[start + 1 : end]:
        is_field = lowered[start] == "fen" and len(fields) < FEN_FIELDS and _FEN_FIELD.fullmatch(word)
        (fields if is_field else unknown).append(word)
    if start == end or (lowered[start] == "fen" and not fields):
        raise ValueError("position takes startpos or fen FEN, and then any moves")
    first, _ = set_up(" ".join(fields), chess960=chess960)
    board = first.board()
    for word in lowered[end + 1 :]:
        if not _MEANT_AS_MOVE.fullmatch(word):
            unknown.append(word)
            continue
        try:
            # The null move, 0000, passes the turn. That would leave a king in check to be taken.
            if not board.push_uci(word) and board.was_into_check():
                raise ValueError
        except ValueError:
            raise ValueError(f"{word} is not a legal move at move {board.fullmove_number}") from None
    # Only the moves since the last capture or pawn move need the slower way, which remembers positions.
    # A position from before a null move does not count as repeated.
    reversible = islice(takewhile(bool, board.move_stack[::-1]), min(board.halfmove_clock, FIFTY_MOVES))
    recent = [board.pop() for _ in reversible]
    position = Position(fen=board.fen(), chess960=chess960)
    for move in reversed(recent):
        position = after(position, move)
    return position, unknown
