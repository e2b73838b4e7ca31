"""The scoring report: a note for each step of choosing a move."""

import time
from collections.abc import Sequence
from typing import Literal

from minigames import Decision, Note

from .bridge import name_of
from .kernel.clock import Clock

Player = Literal["current", "opponent"]


class Report:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._notes: list[Note] = []
        self._started = self._step_started = time.perf_counter()
        self._step_nodes = 0

    def note(
        self,
        step: str,
        player: Player,
        text: str,
        score: int = 0,
        line: Sequence[int] = (),
        decisive: bool = False,
    ) -> None:
        """End a step. `score` is for the side to move, so the opponent's threats are negative."""
        now, nodes = time.perf_counter(), self._clock.nodes
        data = {
            "player": player,
            "evaluated_moves": nodes - self._step_nodes,
            "time_ms": _milliseconds(now - self._step_started),
        }
        moves = tuple(map(name_of, line))
        self._notes.append(Note(label=step, text=text, score=score, line=moves, decisive=decisive, data=data))
        self._step_started, self._step_nodes = now, nodes

    def decision(self, cell: int, payoff: float, summary: str) -> Decision:
        """The move, with the notes so far and their totals."""
        elapsed = _milliseconds(time.perf_counter() - self._started)
        data = {
            "offensive_max_score": max(self._scores("current"), default=0),
            "defensive_max_score": min(self._scores("opponent"), default=0),
            "think_time_ms": elapsed,
        }
        text = f"Looked at {self._clock.nodes:,} moves in {elapsed / 1000:.2f} s."
        notes = (*self._notes, Note(label="report", text=text, data=data))
        return Decision(move=name_of(cell), score=payoff, summary=summary, notes=notes)

    def _scores(self, player: Player) -> list[float]:
        return [note.score or 0 for note in self._notes if note.data["player"] == player]


def _milliseconds(seconds: float) -> float:
    return round(1000 * seconds, 3)
