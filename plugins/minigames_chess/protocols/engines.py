"""Outside UCI engines as opponents: those named in the settings, and Stockfish where it is installed."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from minigames import Engine, Opponent, engine_opponents, lazy

REVIEW_NODES = 60_000
"""Stockfish takes about a tenth of a second over this many."""


def find_stockfish() -> str | None:
    return Engine.locate("stockfish")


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
