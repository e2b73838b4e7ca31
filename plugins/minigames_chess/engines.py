"""Outside UCI engines as opponents: those named in the settings, and Stockfish where it is installed."""

import shutil
from collections.abc import Mapping
from functools import partial
from typing import Any

from minigames import Opponent, engine_opponents, lazy

GAMES_FOLDER = "/usr/games"
"""Debian installs Stockfish here, and does not put it on every PATH."""


def find_stockfish() -> str | None:
    return shutil.which("stockfish") or shutil.which("stockfish", path=GAMES_FOLDER)


def opponents(settings: Mapping[str, Any]) -> list[Opponent]:
    named = _listed(settings)
    if any(opponent.id.lower() == "stockfish" for opponent in named) or not (path := find_stockfish()):
        return named
    return [*_listed({"engines": {"stockfish": path}}), *named]


def _listed(settings: Mapping[str, Any]) -> list[Opponent]:
    return engine_opponents(settings, lambda engine: partial(lazy("minigames_chess.client:think"), engine))
