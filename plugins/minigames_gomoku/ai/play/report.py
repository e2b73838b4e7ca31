"""The scoring report: a note for each step of choosing a move."""

import time
from collections import defaultdict
from collections.abc import Sequence

from minigames import Decision, Note

from ..bridge import name_of
from ..kernel.clock import Clock


class Report:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._notes: dict[str, Note] = {}
        self._nodes: defaultdict[str, int] = defaultdict(int)
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._started = self._step_started = time.perf_counter()
        self._step_nodes = 0

    def note(
        self, step: str, text: str, score: int = 0, line: Sequence[int] = (), *, decisive: bool = False
    ) -> None:
        """End a step. `score` is for the side to move. A step that is taken up again adds to its effort."""
        now, nodes = time.perf_counter(), self._clock.nodes
        self._nodes[step] += nodes - self._step_nodes
        self._seconds[step] += now - self._step_started
        self._step_started, self._step_nodes = now, nodes
        self.aside(step, text, score, line, decisive=decisive)

    def aside(
        self, step: str, text: str, score: int = 0, line: Sequence[int] = (), *, decisive: bool = False
    ) -> None:
        """Note a step whose work is counted under the next."""
        data = {
            "player": "opponent" if step.startswith("block_") else "current",
            "evaluated_moves": self._nodes[step],
            "time_ms": _milliseconds(self._seconds[step]),
        }
        moves = tuple(map(name_of, line))
        self._notes[step] = Note(label=step, text=text, score=score, line=moves, decisive=decisive, data=data)

    def decision(self, move: str, payoff: float, summary: str) -> Decision:
        """The move, with the notes so far and their totals."""
        elapsed = _milliseconds(time.perf_counter() - self._started)
        data = {
            "offensive_max_score": max(self._scores("current"), default=0),
            "defensive_max_score": min(self._scores("opponent"), default=0),
            "think_time_ms": elapsed,
        }
        text = f"Looked at {self._clock.nodes:,} moves in {elapsed / 1000:.2f} s."
        notes = (*self._notes.values(), Note(label="report", text=text, data=data))
        return Decision(move=move, score=payoff, summary=summary, notes=notes)

    def _scores(self, player: str) -> list[float]:
        return [note.score or 0 for note in self._notes.values() if note.data["player"] == player]


def _milliseconds(seconds: float) -> float:
    return round(1000 * seconds, 3)
