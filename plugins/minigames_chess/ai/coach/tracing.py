"""The keys of a line's positions and the name of its opening, from the search's board, which is far the faster."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from minigames import Trace

from ...rules.openings import book_positions
from ...rules.position import Position
from ..kernel.board import Board, move_number
from ..kernel.replay import keys_along

_MOVE = re.compile(r"(?:[a-h][1-8]){2}[nbrq]?")


@cache
def _opening_names() -> Mapping[int, str]:
    return {Board(f"{fen} 0 1").key: found.name for fen, found in book_positions().items() if found.name}


def trace(start: Position, moves: Sequence[str]) -> Trace:
    board = Board(start.fen, start.chess960)
    first, keys = board.side, keys_along(board, list(map(_number, moves)))
    names = () if start.chess960 or not moves else map(_opening_names().get, reversed(keys))
    turns = ([first, 1 - first] * len(keys))[: len(keys) - 1]
    return Trace(keys=keys, turns=turns, opening=next(filter(None, names), start.opening))


@lru_cache(maxsize=8192)
def _number(name: str) -> int:
    """0 for text that is no move in UCI notation."""
    return move_number(name) if _MOVE.fullmatch(name) else 0
