"""Files that hold a game or a position on each line."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, starmap
from typing import TextIO

from attrs import evolve

from .format import Transcript


def read_lines(
    stream: TextIO, skip: int, convert: Callable[[str], Transcript], *, longest: int = 10_000
) -> Iterator[Transcript]:
    """A format's `read`, for a file with a game on each line of at most `longest` characters.

    Blank lines and comments, which begin with `#`, `;`, `%` or `//`, are passed over, and so are quotes around a line.
    If `convert` raises ValueError, the line's number is added, and the iterator goes on with the next.
    """

    def read(number: int, text: str) -> Transcript:
        try:
            if len(text) > longest:
                raise ValueError(f"it is longer than the limit of {longest:,} characters")
            return evolve(convert(text), line=number)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None

    return starmap(read, islice(_lines(stream, longest), skip, None))


def _lines(stream: TextIO, longest: int) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, with their numbers. Of one that is too long, only the start is kept."""
    read_line = partial(stream.readline, longest + 1)
    for number, line in enumerate(iter(read_line, ""), 1):
        rest = line
        while len(rest) > longest and not rest.endswith("\n"):
            rest = read_line()
        text = line.strip(" \t\r\n\ufeff\x1a\u00a0")
        text = text.strip('" ') if text.startswith('"') else text
        if text and not text.startswith(("#", ";", "%", "//")):
            yield number, text if rest is line else line
