"""The engine's evaluation bar and lines, and its best move on the board."""

from collections.abc import Callable
from functools import partial

from minigames import Decision, Rect
from minigames.views.canvas import cells

from ....coach.engine import LINES, Engine
from ....coach.lines import line_text
from ...text.analysis import evaluation_text, standing, threat_heading
from ...text.chart import gauge
from ...text.labels import sentence
from ...views.guarded_view import GuardedView
from ..page import ACCENT, BOLD, DIM, WARNING, Page, below, clickable, clip, wrap
from .board_box import MARK, THREAT_MARK, Mark, lit

SHOWN_PLIES = 8
LONGEST_EVALUATION = 7


class EngineView:
    def __init__(self, engine: Engine, view: GuardedView, play_line: Callable[[str], None]) -> None:
        """`play_line` gets the number of a line that was clicked."""
        self._engine, self._view, self._play_line = engine, view, play_line
        self._read_from: Decision | None = None
        self._lines: list[tuple[str, str]] = []
        self._marks: dict[str, Mark] = {}
        self._level: tuple[int, float] | None = None
        """The last that was known, so that the bar does not blink between positions."""

    def marks(self) -> dict[str, Mark]:
        self._read()
        return self._marks

    def summary(self) -> str:
        """For a terminal with no room for the panel."""
        self._read()
        return " ".join(self._lines[0]) if self._lines else ""

    def draw(self, page: Page, room: Rect) -> Rect:
        """Returns the room that is left. It takes the same rows whatever it has found, so that nothing jumps."""
        engine, match = self._engine, self._view.match
        if not engine.is_on:
            return page.paragraph(room, "The engine is off.", DIM)
        self._read()
        rows_each = 2 if room.height >= 17 else 1
        rest = below(room, 2 + LINES * rows_each)
        room = page.lines(room, [self._heading(room.width)])
        if outcome := engine.position.outcome:
            self._level = 0, outcome.payoffs[0]
        if self._level:
            name = clip(match.rules.seats[self._level[0]], 8)
            filled, empty = gauge(self._level[1], room.width - len(cells(name)) - 1)
            page.lines(room, [[("", f"{name} "), (ACCENT, filled), (DIM, empty)]])
        room = below(room, 1)
        width = max((len(evaluation) for evaluation, _ in self._lines), default=0)
        for number, (evaluation, text) in enumerate(self._lines[: room.height // rows_each], 1):
            page.put(room.x, room.y, evaluation.rjust(width), BOLD)
            area = Rect(room.x + width + 1, room.y, room.width - width - 1, rows_each)
            page.lines(area, wrap(text, area.width, "" if number == 1 else DIM))
            page.mouse_areas.append(
                clickable(room._replace(height=rows_each), partial(self._play_line, str(number)))
            )
            room = below(room, rows_each)
        return rest

    def _heading(self, width: int) -> list[tuple[str, str]]:
        engine = self._engine
        if engine.threat:
            return [(WARNING, clip(threat_heading(self._view.match, engine), width))]
        if outcome := engine.position.outcome:
            return [(BOLD, clip(sentence(outcome.reason), width))]
        depth = f", depth {engine.decision.depth}" if engine.decision and engine.decision.depth else ""
        state = "Thinking" if engine.busy else "Finished" if engine.decision else "Paused"
        return [(DIM, clip(engine.progress or f"{state}{depth}", width))]

    def _read(self) -> None:
        engine, match = self._engine, self._view.match
        if engine.decision is self._read_from:
            return
        self._read_from, self._lines, self._marks = engine.decision, [], {}
        for line in engine.lines:
            plies = engine.plies(line, SHOWN_PLIES)
            if plies and not self._lines:
                self._marks = lit(self._view.steps(plies[0]), THREAT_MARK if engine.threat else MARK)
                self._level = standing(match, engine, line)
            self._lines.append(
                (clip(evaluation_text(match, engine, line), LONGEST_EVALUATION), line_text(plies))
            )
