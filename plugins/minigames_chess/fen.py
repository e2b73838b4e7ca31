"""Positions in FEN, one to a line. An EPD line is read too, and its operations become a comment."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, starmap
from typing import TextIO

import chess

from minigames import Annotation, Transcript

from .starts import options_for, set_up_either_variant, start_of

LONGEST_LINE = 10_000

_PARTS = re.compile(r"(?:FEN:?\s+)?(?P<fen>\S+(?:\s+\S+){0,3}(?:\s+\d+\b){0,2})(?P<rest>.*)", re.IGNORECASE)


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
        text = line.strip(' \t\r\n\ufeff\x1a\u00a0"')
        if text and not text.startswith("#"):
            yield number, text if rest is line else line


def _transcript(number: int, text: str) -> Transcript:
    parts = _PARTS.search(text) if len(text) <= LONGEST_LINE else None
    if not parts:
        raise ValueError(f"line {number}: it is not a FEN of at most {LONGEST_LINE:,} characters")
    try:
        position, notices = set_up_either_variant(parts["fen"].rstrip(";"))
    except ValueError as error:
        raise ValueError(f"line {number}: {error}") from None
    comment = parts["rest"].lstrip("; \t")
    return Transcript(
        moves=(),
        options=options_for(position),
        annotations=(Annotation(ply=0, comments=(comment,)),) if comment else (),
        notices=notices,
        line=number,
    )
