"""The `.rec` files of Gomocup's first years: both names, and then moves that count from 0 on a board of 20x20.

Piskvork writes the name of the side that began first, and ends with its error code. Gomotur writes no code, and keeps
the names in one order for a whole match. The second of them began if the file's name ends in an even number.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from attrs import evolve

from minigames import Transcript

from .piskvork import DAMAGED_MOVE, ERROR_CODE, PERSON, managed_game, move_lines
from .reading import GameText, Line, place, read_games, split_at_lines

SIZE = 20

_EVEN_GAME = re.compile(r"(?<![^/\\:])[0-9]{4}.{4}[0-9][02468]\.[^/\\]*$")
"""A name such as `0102AIBe02.rec`: the players' numbers, two letters of each one's name, and the game's number."""


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    name = getattr(file, "name", None)
    read_game = partial(_read_game, file_name=name if isinstance(name, str) else "")
    return read_games(split_at_lines(file, _begins_game), skip, read_game)


def _begins_game(first: Line, last: Line, line: Line) -> bool:
    return _is_numeric(last) and not _is_numeric(line)


def _is_numeric(line: Line) -> bool:
    return bool(DAMAGED_MOVE.match(line.text) or ERROR_CODE.fullmatch(line.text))


def _read_game(game: GameText, file_name: str) -> Transcript:
    lines = game.lines()
    names, moves = [line.text for line in lines[:2]], move_lines(lines[2:])
    if not moves or move_lines(lines[1:]):
        raise ValueError(f"line {game.line}: a .rec file begins with two names, and then a move like 9,9,0")
    trailer = lines[2 + len(moves) :]
    if len(trailer) > 1 or (trailer and not ERROR_CODE.fullmatch(trailer[0].text)):
        raise ValueError(f"{place(*trailer[0])} is not a move, which is written x,y,milliseconds")
    notices = []
    if not trailer and _EVEN_GAME.search(file_name):
        names.reverse()
    elif not trailer and not file_name:
        notices.append("The first name was taken for the side that began. Only the file's name can tell.")
    code = trailer[0].text if trailer else "-1"
    transcript = managed_game(
        moves, line=game.line, size=SIZE, origin=0, names=names, code=code, tags={}, notices=notices
    )
    return evolve(transcript, computers=tuple(seat for seat in (0, 1) if not names[seat].startswith(PERSON)))
