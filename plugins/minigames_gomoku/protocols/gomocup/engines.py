"""The Gomocup engines named in the settings, as opponents."""

from collections.abc import Iterator, Mapping
from typing import Any

from minigames import Decision, Engine, Note, Opponent, Turn, engine_opponents

from ...ai.levels import REVIEW_NODES
from ...rules.rules import Board
from .engine_coach import EngineCoach
from .manager import Manager


class _Brain:
    def __init__(self, engine: Engine) -> None:
        self.manager = Manager(engine)
        self.coach = EngineCoach(engine)

    def prepare(self, turn: Turn[Board]) -> None:
        (self.coach if turn.lines else self.manager).prepare(turn)

    def __call__(self, turn: Turn[Board]) -> Iterator[Decision]:
        if turn.lines:
            yield from self.coach.decisions(turn)
        elif move := self.manager.move(turn):
            remark = self.manager.remark
            note = Note(label="engine", text=f"In its own words and coordinates: {remark}")
            yield Decision(move=move, notes=(note,) if remark else ())


def opponents(settings: Mapping[str, Any]) -> list[Opponent]:
    return engine_opponents(settings, _Brain, prepare=_Brain.prepare, review_nodes=REVIEW_NODES)
