"""Where a game begins under its options, and which variant a FEN from a file belongs to."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import chess

from minigames import Chance

from .position import STALE_CASTLING, Position, read_fen, set_up

CHESS960_STARTS = 960
TAKEN_FOR_CHESS960 = "Its castling rights fit only Chess960, so it was read as that."


def given_start(position: str, *, chess960: bool) -> tuple[Position, tuple[str, ...]]:
    """The start that the `position` option gives, with any notice. Raises ValueError with the reason."""
    if not re.fullmatch(r"[0-9]{1,9}", number := position.strip()):
        return set_up(position, chess960=chess960)
    if not chess960:
        raise ValueError("a position is given by its number only in Chess960; otherwise give a FEN")
    if int(number) >= CHESS960_STARTS:
        raise ValueError(f"Chess960's positions are numbered from 0 to {CHESS960_STARTS - 1}, not {number}")
    return _numbered_start(int(number)), ()


def drawn_start(seed: int) -> Position:
    """One of Chess960's starts. Saved games depend on which a seed gives."""
    return _numbered_start(Chance(seed).below(CHESS960_STARTS))


def _numbered_start(number: int) -> Position:
    fen = chess.Board.from_chess960_pos(number).fen()
    return Position(fen=fen, chess960=True, start_fen=fen)


def options_for(start: Position) -> Mapping[str, Any]:
    """The options under which a game begins from `start`, whatever its seed."""
    if start.chess960:
        return {"variant": "chess960", "position": start.fen}
    return {"position": start.fen} if start.fen != chess.STARTING_FEN else {}


def set_up_either_variant(fen: str) -> tuple[Position, tuple[str, ...]]:
    """As `set_up`, for a FEN that comes with no word of its variant."""
    if not (fen and _is_chess960(fen)):
        return set_up(fen)
    position, notices = set_up(fen, chess960=True)
    return position, (TAKEN_FOR_CHESS960, *notices)


def possible_starts(fen: str, *, chess960: bool | None) -> Iterator[tuple[Position, tuple[str, ...]]]:
    """The starts that a game's FEN may mean, with their notices, from the likeliest.

    `chess960` is what the file says of the variant, if anything. Files often call a game of Chess960 standard.
    """
    first = set_up_either_variant(fen) if chess960 is None else set_up(fen, chess960=chess960)
    yield first
    if not first[0].chess960 and STALE_CASTLING in first[1]:
        position, notices = set_up(fen, chess960=True)
        yield position, (TAKEN_FOR_CHESS960, *notices)


def _is_chess960(fen: str) -> bool:
    """`KQkq` with a king or rook away from home is either X-FEN, or rights that a board editor has left on."""
    board = read_fen(fen, chess960=True)
    if not board.has_chess960_castling_rights():
        return False
    if re.search("[a-h]", fen.split()[2], re.IGNORECASE):
        return True
    rights = board.castling_rights
    if rights != board.clean_castling_rights():
        return False
    # The two sides began as mirror images, so those that can still castle agree on the king's and rooks' files.
    kings, files = set(), set()
    for color in chess.COLORS:
        king = chess.lsb(board.pieces_mask(chess.KING, color))
        for rook in chess.scan_forward(rights & board.occupied_co[color]):
            kings.add(chess.square_file(king))
            files.add((rook > king, chess.square_file(rook)))
    return len(kings) == 1 and len(files) == len(dict(files))
