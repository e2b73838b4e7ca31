"""The SDK: everything that a minigames plugin may import."""

from importlib import import_module
from typing import TYPE_CHECKING

from pluggy import HookimplMarker

from .content.challenges import Challenge, Profile, Result
from .content.discovery import discover_hook
from .content.lessons import lesson
from .content.puzzle_packs import read_puzzles
from .data import DataError, structure
from .formats.annotations import MAX_VARIATION_DEPTH, Annotation, Variation
from .formats.format import Format, Transcript
from .game import FREE_LEVELS, Game, Level, Preset, ladder, lazy
from .opponents.analyst import Analyst, Theme, Trace
from .opponents.opponent import (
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
from .options import option
from .rules.chance import Chance
from .rules.rules import (
    AmbiguousMove,
    IllegalMove,
    IncompleteMove,
    Outcome,
    RoundEnd,
    Rules,
    Timer,
    UnreadableMove,
)
from .rules.simultaneous import SimultaneousRules
from .views.canvas import Canvas, Rect, Text
from .views.view import Frame, Key, Scene, Skin, View
from .words import join_words, plural

if TYPE_CHECKING:
    from .formats.lines import read_lines
    from .formats.pgn import pgn_format
    from .formats.sgf import sgf_format
    from .level_settings import LevelSettings
    from .opponents.cache import cache_folder
    from .opponents.deepening import Deepening
    from .opponents.kernel.shared_table import SharedTable
    from .opponents.multipv import Finding, MultiPV, OutOfBudget, decision_from
    from .opponents.strength import at_strength
    from .opponents.time_management import allot_time
    from .protocols.engines import Engine, engine_opponents
    from .rules.cells import cell_name, parse_cell
    from .views.grids import Cell, grid
else:
    _DEFERRED = {
        "formats.lines": ("read_lines",),
        "formats.pgn": ("pgn_format",),
        "formats.sgf": ("sgf_format",),
        "level_settings": ("LevelSettings",),
        "opponents.cache": ("cache_folder",),
        "opponents.deepening": ("Deepening",),
        "opponents.kernel.shared_table": ("SharedTable",),
        "opponents.multipv": ("Finding", "MultiPV", "OutOfBudget", "decision_from"),
        "opponents.strength": ("at_strength",),
        "opponents.time_management": ("allot_time",),
        "protocols.engines": ("Engine", "engine_opponents"),
        "rules.cells": ("cell_name", "parse_cell"),
        "views.grids": ("Cell", "grid"),
    }

    def __getattr__(name: str) -> object:
        """The home screen needs none of these modules, so each is imported when one of its names is first used."""
        for module, names in _DEFERRED.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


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
    "RoundEnd",
    "Rules",
    "Scene",
    "SharedTable",
    "SimultaneousRules",
    "Skin",
    "Text",
    "Theme",
    "Timer",
    "Trace",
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
    "discover_hook",
    "engine_opponents",
    "expected_payoff",
    "grid",
    "hookimpl",
    "join_words",
    "ladder",
    "lazy",
    "lesson",
    "option",
    "parse_cell",
    "pgn_format",
    "plural",
    "read_lines",
    "read_puzzles",
    "sgf_format",
    "structure",
]
