"""The Smart Game Format, version 4. A game gives `sgf_format` a `Dialect`, and the rest is for files with oddities."""

from .formats.dates import iso_date
from .formats.sgf.board import Board, NullMove
from .formats.sgf.dialect import Dialect
from .formats.sgf.game_info import kept_result, stated_outcome, take_tags, transcript_of
from .formats.sgf.reading import replay
from .formats.sgf.syntax import Node, ParsedGame

__all__ = [
    "Board",
    "Dialect",
    "Node",
    "NullMove",
    "ParsedGame",
    "iso_date",
    "kept_result",
    "replay",
    "stated_outcome",
    "take_tags",
    "transcript_of",
]
