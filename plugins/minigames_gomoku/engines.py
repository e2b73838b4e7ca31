"""The Gomocup engines named in the settings, as opponents."""

from collections.abc import Iterator, Mapping
from typing import Any

from minigames import Decision, Engine, Note, Opponent, Turn, engine_opponents

from .manager import Manager
from .rules import Board


class _Brain:
    def __init__(self, engine: Engine) -> None:
        self.manager = Manager(engine)

    def __call__(self, turn: Turn[Board]) -> Iterator[Decision]:
        if move := self.manager.move(turn):
            remark = self.manager.remark
            note = Note(label="engine", text=f"In its own words and coordinates: {remark}")
            yield Decision(move=move, notes=(note,) if remark else ())


def opponents(settings: Mapping[str, Any]) -> list[Opponent]:
    return engine_opponents(settings, _Brain, prepare=lambda brain, turn: brain.manager.prepare(turn))
