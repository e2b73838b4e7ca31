"""The SDK: everything that a minigames plugin may import."""

from pluggy import HookimplMarker

from .canvas import Canvas, Rect, Text
from .cells import cell_name, parse_cell
from .chance import Chance
from .data import DataError, structure
from .engines import Engine, engine_opponents
from .formats import Format, Transcript
from .game import Game, Level, ladder, lazy
from .grids import Cell, grid
from .opponents import Budget, Decision, Note, Opponent, OpponentError, Turn
from .options import option
from .progress import Challenge, Profile, Result
from .rules import AmbiguousMove, IllegalMove, Outcome, Rules, Timer, UnreadableMove
from .view import Frame, Key, Scene, Skin, View

hookimpl = HookimplMarker("minigames")
"""Marks a function as an implementation of one of the host's hooks."""

__all__ = [
    "AmbiguousMove",
    "Budget",
    "Canvas",
    "Cell",
    "Challenge",
    "Chance",
    "DataError",
    "Decision",
    "Engine",
    "Format",
    "Frame",
    "Game",
    "IllegalMove",
    "Key",
    "Level",
    "Note",
    "Opponent",
    "OpponentError",
    "Outcome",
    "Profile",
    "Rect",
    "Result",
    "Rules",
    "Scene",
    "Skin",
    "Text",
    "Timer",
    "Transcript",
    "Turn",
    "UnreadableMove",
    "View",
    "cell_name",
    "engine_opponents",
    "grid",
    "hookimpl",
    "ladder",
    "lazy",
    "option",
    "parse_cell",
    "structure",
]
