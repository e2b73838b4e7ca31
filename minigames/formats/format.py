"""A game's own file formats, for `import` and `export`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TextIO

from attrs import field, frozen

from ..content.challenges import Challenge
from ..rules.rules import Outcome
from .annotations import Annotation


@frozen(kw_only=True)
class Transcript:
    """One game, as a file holds it. The host checks the options and replays the moves."""

    moves: tuple[str, ...]
    options: Mapping[str, Any] = field(factory=dict)
    seed: int = 0
    players: tuple[str, ...] = ()
    """A name for each seat, if known."""
    computers: tuple[int, ...] = ()
    """The seats that a program played."""
    outcome: Outcome | None = None
    """The result. On import it counts only if the moves leave the game open, as after a resignation."""
    date: str = ""
    """The day as YYYY-MM-DD, YYYY-MM or YYYY. On export, the day it was played here or else the file's."""
    tags: Mapping[str, str] = field(factory=dict)
    """Whatever else the file says. The host keeps it for export."""
    annotations: tuple[Annotation, ...] = ()
    """In order of their plies, with at most one for each."""
    event: str = ""
    """The tournament or occasion, which the history shows."""
    result: str = ""
    """The result in the file's own words, if `outcome` cannot express it or the moves contradict it."""
    notices: tuple[str, ...] = ()
    """On import, what the user should be told, such as that some moves were left out."""
    line: int | None = None
    """On import, the line of the file at which the game begins."""
    verified: bool = False
    """On import, a promise that each move is legal and spelt as `Rules.moves` spells it, and that `outcome` is set if
    the game is over. The host then stores the game without replaying it, which is faster."""
    time_control: tuple[float, float] | None = None
    """On export, each seat's seconds at the start and its increment, if the game was played here on a clock."""
    clocks: tuple[float, ...] = ()
    """On export, the seconds that the mover had left after each move, if there is a `time_control`."""


@frozen(kw_only=True)
class Format:
    """A file format. Either function refuses by raising ValueError, with the place and the cause."""

    id: str
    suffix: str
    """Such as `.pgn`."""
    marker: str = ""
    """A regular expression found near the start of such a file, which tells it from others."""
    encoding_marker: str = ""
    """A regular expression whose first group is the encoding that such a file declares near its start.

    It is matched before the file is decoded, so it can rely only on ASCII. A later match holds from where it begins.
    """
    read: Callable[[TextIO, int], Iterator[Transcript]] | None = None
    """Yields a file's games, after skipping the given number. The text is decoded, with `\\n` line ends.

    The stream cannot seek. An iterator that can go on after it has raised, as `map` can,
    lets the host pass over a bad game without reading the file again.
    """
    write: Callable[[Transcript], str] | None = None
    """One game as text. It should depend on the transcript alone, so that `import` can recognise the game."""
    read_puzzles: Callable[[TextIO], Iterator[Challenge]] | None = None
    """In place of `read`, for a file of puzzles, which `import` adds to the player's run. It needs a `marker`.

    As with `read`, an iterator that can go on after it has raised lets the host pass over a bad puzzle.
    """
