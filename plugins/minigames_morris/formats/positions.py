"""Files of positions, one to a line, as Sanmill's FEN or as seven rows."""

from collections.abc import Iterator
from itertools import count, islice, starmap
from typing import TextIO

from minigames import Transcript

from ..fen import Setup, write_fen
from ..notation import read_setup, settled
from ..options import Options
from ..rules import Morris
from ..tokens import fault

LONGEST_LINE = 4096


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    return starmap(_transcript, islice(_lines(stream), skip, None))


def write(transcript: Transcript) -> str:
    """The position after the last move."""
    rules = Morris(Options(**transcript.options))
    board = rules.start(transcript.seed)
    plies = board.to_move + len(transcript.moves)
    for move in transcript.moves:
        board = rules.play(board, rules.parse(board, move))
    return write_fen(board, plies, over=rules.outcome(board) is not None) + "\n"


def setup_notices(setup: Setup) -> list[str]:
    if setup.quiet_plies <= 0:
        return []
    return [f"the count of half-moves without a capture starts from 0, and not from {setup.quiet_plies}"]


def _lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    """The number and the beginning of each line that is neither blank nor a comment."""
    for number in count(1):
        line = stream.readline(LONGEST_LINE + 1)
        if not line:
            return
        if (text := line.strip("\ufeff\x1a\r\n\t ")) and not text.startswith("#"):
            yield number, line if len(line) > LONGEST_LINE else text
        while line and not line.endswith("\n"):
            line = stream.readline(LONGEST_LINE)


def _transcript(line: int, text: str) -> Transcript:
    if len(text) > LONGEST_LINE:
        raise fault(line, f"it is longer than the limit of {LONGEST_LINE:,} characters")
    try:
        setup = read_setup(text)
        position = str(settled(setup))
        Morris(Options(position=position))
    except ValueError as error:
        raise fault(line, error) from None
    return Transcript(
        moves=(),
        options={"position": position},
        notices=tuple(setup_notices(setup)),
        line=line,
        verified=True,
    )
