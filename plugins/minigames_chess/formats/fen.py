"""Positions in FEN or EPD, one to a line. EPD's counters hold, and its other operations become a comment."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, starmap
from typing import TextIO

import chess

from minigames import Annotation, Transcript

from ..rules.starts import options_for, set_up_either_variant, start_of

LONGEST_LINE = 10_000

_PARTS = re.compile(r"(?i)(?:FEN:?\s+)?(?P<fen>[^\s;]+(?:\s+[^\s;]+){0,3}(?:\s+\d+\b){0,2})(?P<rest>.*)")
_OPERATION = re.compile(r'(?>"[^"]*+"|[^;])++;?')
_COUNTERS = {"hmvc": 4, "fmvn": 5}
"""EPD's operations for the half-move clock and the move number, and the fields of a FEN that they give."""
_BLANK_FIELDS = ("", "w", "-", "-", "0", "1")


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    """After it has refused a line, the iterator goes on with the next."""
    return starmap(_transcript, islice(_lines(stream), skip, None))


def write(transcript: Transcript) -> str:
    """The position after the last move. Chess960's is a Shredder-FEN, which cannot be taken for standard chess."""
    board = start_of(transcript).board()
    for move in transcript.moves:
        board.push(chess.Move.from_uci(move))
    return board.fen(shredder=board.chess960) + "\n"


def _lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, with their numbers. Of one that is too long, only the start is read."""
    read_line = partial(stream.readline, LONGEST_LINE + 1)
    for number, line in enumerate(iter(read_line, ""), 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = read_line()
        text = line.strip(" \t\r\n\ufeff\x1a\u00a0")
        text = text.strip('" ') if text.startswith('"') else text
        if text and not text.startswith(("#", ";", "%", "//")):
            yield number, text if rest is line else line


def _transcript(number: int, text: str) -> Transcript:
    parts = _PARTS.search(text) if len(text) <= LONGEST_LINE else None
    if not parts:
        raise ValueError(f"line {number}: it is not a FEN of at most {LONGEST_LINE:,} characters")
    try:
        fen, comment = _with_counters(parts["fen"], parts["rest"])
        position, notices = set_up_either_variant(fen)
    except ValueError as error:
        raise ValueError(f"line {number}: {error}") from None
    return Transcript(
        moves=(),
        options=options_for(position),
        annotations=(Annotation(ply=0, comments=(comment,)),) if comment else (),
        notices=notices,
        line=number,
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
