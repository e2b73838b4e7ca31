"""Positions in FEN or EPD, one to a line. EPD's counters hold, and its other operations become a comment."""

import re
from collections.abc import Iterator
from typing import TextIO

import chess

from minigames import Annotation, Transcript, read_lines

from ..rules.options import Options
from ..rules.rules import Chess
from ..rules.starts import options_for, set_up_either_variant

_PARTS = re.compile(r"(?i)(?:FEN:?\s+)?(?P<fen>[^\s;]+(?:\s+[^\s;]+){0,3}(?:\s+\d+\b){0,2})(?P<rest>.*)")
_OPERATION = re.compile(r'(?>"[^"]*+"|[^;])++;?')
_COUNTERS = {"hmvc": 4, "fmvn": 5}
"""EPD's operations for the half-move clock and the move number, and the fields of a FEN that they give."""
_BLANK_FIELDS = ("", "w", "-", "-", "0", "1")


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    return read_lines(stream, skip, _transcript)


def write(transcript: Transcript) -> str:
    """The position after the last move. Chess960's is a Shredder-FEN, which cannot be taken for standard chess."""
    board = Chess(Options(**transcript.options)).start(transcript.seed).board()
    for move in transcript.moves:
        board.push(chess.Move.from_uci(move))
    return board.fen(shredder=board.chess960) + "\n"


def _transcript(text: str) -> Transcript:
    if not (parts := _PARTS.search(text)):
        raise ValueError("it is not a FEN")
    fen, comment = _with_counters(parts["fen"], parts["rest"])
    position, notices = set_up_either_variant(fen)
    return Transcript(
        moves=(),
        options=options_for(position),
        annotations=(Annotation(ply=0, comments=(comment,)),) if comment else (),
        notices=notices,
    )


def _with_counters(fen: str, operations: str) -> tuple[str, str]:
    """The FEN with any counters that the operations give, and the other operations."""
    fields, others = re.sub("[–—]", "-", fen).split(), []
    fields += _BLANK_FIELDS[len(fields) :]
    for operation in _OPERATION.findall(operations):
        name, *operands = operation.rstrip(";").lower().split() or [""]
        if name not in _COUNTERS:
            others.append(operation)
        elif re.fullmatch(r"\+?[0-9]{1,9}", count := " ".join(operands).strip('"')):
            fields[_COUNTERS[name]] = count.lstrip("+")
        else:
            raise ValueError(f'{name} takes one whole number and then a semicolon, not "{count[:40]}"')
    return " ".join(fields), "".join(others).strip()
