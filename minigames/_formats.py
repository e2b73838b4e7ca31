"""A game's own file formats, for `import` and `export`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TextIO

from attrs import field, frozen

from ._rules import Outcome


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
    """On export, the day of the last move as YYYY-MM-DD, if the game was played here."""
    tags: Mapping[str, str] = field(factory=dict)
    """Whatever else the file says. The host keeps it for export."""


@frozen(kw_only=True)
class Format:
    """A file format. Either function refuses by raising ValueError, with the place and the cause."""

    id: str
    suffix: str
    """Such as `.pgn`."""
    marker: str = ""
    """A regular expression found near the start of such a file, which tells it from others."""
    read: Callable[[TextIO, int], Iterator[Transcript]] | None = None
    """Yields a file's games, after skipping the given number. The text is decoded, with `\\n` line ends."""
    write: Callable[[Transcript], str] | None = None
