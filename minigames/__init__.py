"""The SDK: everything that a minigames plugin may import."""

from pluggy import HookimplMarker

from ._analyst import Analyst
from ._annotations import MAX_VARIATION_DEPTH, Annotation, Variation
from ._cache import cache_folder
from ._canvas import Canvas, Rect, Text
from ._cells import cell_name, parse_cell
from ._chance import Chance
from ._data import DataError, structure
from ._deepening import Deepening
from ._engines import Engine, engine_opponents
from ._formats import Format, Transcript
from ._game import FREE_LEVELS, Game, Level, Preset, ladder, lazy
from ._grids import Cell, grid
from ._helper_processes import SharedTable
from ._level_settings import LevelSettings
from ._multipv import Finding, MultiPV, OutOfBudget, decision_from
from ._opponents import (
    Alternative,
    Budget,
    Decision,
    Note,
    Opponent,
    OpponentError,
    PlayingStyle,
    Turn,
    expected_payoff,
)
from ._options import option
from ._pgn import pgn_format
from ._progress import Challenge, Profile, Result
from ._puzzle_packs import read_puzzles
from ._rules import AmbiguousMove, IllegalMove, IncompleteMove, Outcome, Rules, Timer, UnreadableMove
from ._simultaneous import SimultaneousRules
from ._strength import at_strength
from ._time_management import allot_time
from ._view import Frame, Key, Scene, Skin, View
from ._words import join_words, plural

hookimpl = HookimplMarker("minigames")
"""Marks a function as an implementation of one of the host's hooks."""

__all__ = [
    "FREE_LEVELS",
    "MAX_VARIATION_DEPTH",
    "Alternative",
    "AmbiguousMove",
    "Analyst",
    "Annotation",
    "Budget",
    "Canvas",
    "Cell",
    "Challenge",
    "Chance",
    "DataError",
    "Decision",
    "Deepening",
    "Engine",
    "Finding",
    "Format",
    "Frame",
    "Game",
    "IllegalMove",
    "IncompleteMove",
    "Key",
    "Level",
    "LevelSettings",
    "MultiPV",
    "Note",
    "Opponent",
    "OpponentError",
    "OutOfBudget",
    "Outcome",
    "PlayingStyle",
    "Preset",
    "Profile",
    "Rect",
    "Result",
    "Rules",
    "Scene",
    "SharedTable",
    "SimultaneousRules",
    "Skin",
    "Text",
    "Timer",
    "Transcript",
    "Turn",
    "UnreadableMove",
    "Variation",
    "View",
    "allot_time",
    "at_strength",
    "cache_folder",
    "cell_name",
    "decision_from",
    "engine_opponents",
    "expected_payoff",
    "grid",
    "hookimpl",
    "join_words",
    "ladder",
    "lazy",
    "option",
    "parse_cell",
    "pgn_format",
    "plural",
    "read_puzzles",
    "structure",
]
