"""The Gomocup engines named in the settings, as opponents."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from minigames import Decision, Note, Opponent, Turn, engine_opponents

from .manager import Manager
from .rules import Board


def opponents(settings: Mapping[str, Any]) -> list[Opponent]:
    return engine_opponents(settings, lambda engine: partial(_think, Manager(engine)))


def _think(manager: Manager, turn: Turn[Board]) -> Iterator[Decision]:
    if move := manager.move(turn):
        note = Note(label="engine", text=f"In its own words and coordinates: {manager.remark}")
        yield Decision(move=move, notes=(note,) if manager.remark else ())
