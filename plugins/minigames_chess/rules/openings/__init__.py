"""The known openings, found by position so that transpositions are recognised."""

from collections.abc import Iterator, Mapping
from functools import cache

import chess
from attrs import Factory, define, frozen

from ..position import without_counters
from .table import TABLE

DUBIOUS_MARK = "?!"
INDENT = 2


@frozen(kw_only=True)
class Opening:
    name: str
    moves: tuple[str, ...]
    """In SAN from the start, with the table's marks."""
    weight: int


@define(kw_only=True)
class BookPosition:
    name: str
    """That of the opening which ends here, or else of the last one before it on the first line through it."""
    ply: int
    weights: dict[str, int] = Factory(dict)
    """By move in UCI notation, the sum of the weights of the lines that go on with it."""
    dubious: set[str] = Factory(set)


def openings() -> Iterator[Opening]:
    """The table's lines. Each comes after the one that it continues."""
    parents: list[tuple[str, ...]] = [()]
    for row in filter(None, TABLE.splitlines()):
        moves, name, weight = row.split("|")
        depth = (len(moves) - len(moves.lstrip())) // INDENT
        parents[depth + 1 :] = [(*parents[depth], *moves.split())]
        yield Opening(name=name.strip(), moves=parents[-1], weight=int(weight))


@cache
def book_positions() -> Mapping[str, BookPosition]:
    """Every position on any line, by its FEN without the counters."""
    start = BookPosition(name="", ply=0)
    positions = {without_counters(chess.STARTING_FEN): start}
    # Lines share their beginnings, so each beginning is played only once. This holds its last move and what follows.
    played: dict[tuple[str, ...], tuple[str, chess.Board, BookPosition]] = {(): ("", chess.Board(), start)}
    for opening in openings():
        _, board, position = played[()]
        for ply, word in enumerate(opening.moves, 1):
            if opening.moves[:ply] not in played:
                board = board.copy(stack=False)
                uci = board.push_san(word.removesuffix(DUBIOUS_MARK)).uci()
                key, new = without_counters(board.fen()), BookPosition(name=position.name, ply=ply)
                played[opening.moves[:ply]] = uci, board, positions.setdefault(key, new)
            uci, board, following = played[opening.moves[:ply]]
            position.weights[uci] = position.weights.get(uci, 0) + opening.weight
            if word.endswith(DUBIOUS_MARK):
                position.dubious.add(uci)
            position = following
        position.name = opening.name
    return positions


def opening_name(fen: str) -> str:
    """Empty if the position is on no known line."""
    position = book_positions().get(without_counters(fen))
    return position.name if position else ""
