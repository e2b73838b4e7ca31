"""Outside UCI engines as opponents: those named in the settings, and Stockfish where it is installed."""

import shutil
from collections.abc import Mapping
from functools import partial
from typing import Any

from minigames import Opponent, engine_opponents, lazy

GAMES_FOLDER = "/usr/games"
"""Debian installs engines here, and does not put it on every PATH."""
REVIEW_NODES = 60_000
"""Stockfish takes about a tenth of a second over this many."""


def locate(program: str) -> str | None:
    return shutil.which(program) or shutil.which(program, path=GAMES_FOLDER)


def find_stockfish() -> str | None:
    return locate("stockfish")


def opponents(settings: Mapping[str, Any]) -> list[Opponent]:
    named = _listed(settings)
    if any(opponent.id.lower() == "stockfish" for opponent in named) or not (path := find_stockfish()):
        return named
    return [*_listed({"engines": {"stockfish": path}}), *named]


def _listed(settings: Mapping[str, Any]) -> list[Opponent]:
    think, prepare = (
        lazy("minigames_chess.protocols.client:think"),
        lazy("minigames_chess.protocols.client:prepare"),
    )
    return engine_opponents(
        settings,
        lambda engine: partial(think, engine),
        prepare=lambda bound, turn: prepare(*bound.args, turn),
        review_nodes=REVIEW_NODES,
    )
