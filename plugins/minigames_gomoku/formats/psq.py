"""Piskvork's `.psq` files, in which Gomocup publishes its games."""

import re
import reprlib
from collections.abc import Iterator
from typing import TextIO

from minigames import Transcript, structure

from ..coordinates import column_and_row, point_at
from ..options import Options
from ..rules import Gomoku
from .reading import replay, whole_text

_HEADER = re.compile(r"piskvorky\s*([0-9]{1,4})\s*x\s*([0-9]{1,4})\b", re.IGNORECASE)
_MOVE = re.compile(r"([0-9]{1,9})\s*,\s*([0-9]{1,9})(\s*,\s*-?[0-9]+)?[\s,]*")
_DAMAGED_MOVE = re.compile(r"\W?\d+[\s,;.\"]+-?\d")


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    if skip:
        return
    numbered = enumerate(whole_text(file).split("\n"), start=1)
    lines = ((number, line.strip()) for number, line in numbered if line.strip())
    size = _size(*next(lines, (1, "")))
    moves = []
    for number, line in lines:
        match = _MOVE.fullmatch(line)
        if not match and not _DAMAGED_MOVE.match(line):
            break
        where = f"line {number}: {reprlib.repr(line)}"
        if not match:
            raise ValueError(f"{where} is not a move, which is written x,y or x,y,milliseconds")
        move = point_at(int(match[1]) - 1, int(match[2]) - 1, size)
        if not move:
            raise ValueError(f"{where} is off the board, which runs from 1,1 to {size},{size}")
        moves.append((move, where))
        if len(moves) > size * size:
            break  # one of them must be impossible
    options = {"size": size, "rule": _rule(size, moves)}
    yield Transcript(moves=tuple(move for move, _ in moves), options=options)


def _size(number: int, header: str) -> int:
    match = _HEADER.match(header)
    if not match:
        raise ValueError(f"line {number}: a .psq file begins like 'Piskvorky 20x20, 11:11, 0'")
    width, height = int(match[1]), int(match[2])
    if width != height:
        raise ValueError(f"line {number}: the board must be square, not {width}x{height}")
    try:
        return structure({"size": width}, Options).size
    except ValueError as error:
        raise ValueError(f"line {number}: {error}") from None


def _rule(size: int, moves: list[tuple[str, str]]) -> str:
    """The file names no rule, but play that goes on past six in a row shows that six did not win."""
    try:
        replay(Gomoku(Options(size=size, rule="freestyle")), moves)
    except ValueError:
        replay(Gomoku(Options(size=size, rule="exact")), moves)
        return "exact"
    return "freestyle"


def write(transcript: Transcript) -> str:
    size = structure(transcript.options, Options).size
    centre = size // 2 + 1
    places = (column_and_row(move, size) for move in transcript.moves)
    moves = "".join(f"{column + 1},{row + 1},0\n" for column, row in places)
    return f"Piskvorky {size}x{size}, {centre}:{centre}, 0\n{moves}"
