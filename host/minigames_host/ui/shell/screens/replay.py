"""Stepping through a game."""

from functools import cached_property

from minigames import Frame, Rect, Text
from minigames.views.canvas import fragments

from ....coach.review import why_no_review
from ....coach.study import why_no_analysis
from ....play.clock_readings import clock_readings
from ...text.clocks import clock_text
from ...text.history import annotation_lines
from ...text.repertoire import repertoire_notes
from ..board.panel import draw_moves, draw_scores, draw_seats, draw_section
from ..board.stepping import STEPPING_KEYS, SteppingScreen
from ..page import ACCENT, DIM, Button, Page, below, key_help, wrap
from ..widgets.dialogs import TextViewer


class ReplayScreen(SteppingScreen):
    title = "Replay"
    shows_pauses = True
    _has_panel = False

    @cached_property
    def _can_analyse(self) -> bool:
        return not why_no_analysis(self.match)

    @cached_property
    def _clocks(self) -> list[tuple[float | None, ...]]:
        return clock_readings(self.match)

    @cached_property
    def _repertoire_notes(self) -> list[tuple[int, str]]:
        return repertoire_notes(self.shell.registry, self.shell.store, self.match)

    def buttons(self) -> list[Button]:
        buttons = [
            self.button("←", "back", "left"),
            self.button("→", "on", "right"),
            self.button("Home", "start", "home"),
            self.button("End", "finish", "end"),
            self.button("f", "flip", "f"),
        ]
        if self._notes():
            buttons.append(self.button("n", "notes", "n"))
        if not why_no_review(self.match):
            buttons.append(self.button("r", "review", "r"))
        if self._can_analyse:
            buttons.append(self.button("a", "analyse", "a"))
        return [*buttons, self.button("Esc", "close", "escape")]

    def draw(self, page: Page) -> None:
        self._has_panel = False
        super().draw(page)

    def draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        match, self._has_panel = self.match, True
        readings = self._clocks[self.ply] if self._clocks else ()
        clocks = [("", "" if left is None else f"{clock_text(max(0, left))} ") for left in readings]
        room = draw_seats(page, room, match, match.positions[self.ply].turn, clocks=clocks)
        room = self._draw_notes(page, room)
        room = draw_section(page, room, frame.panel)
        room = draw_scores(page, room, match, self.ply, room.height // 2)
        draw_moves(page, room, self.board.view, self.ply, self.seat, room.height)

    def status(self) -> Text:
        hint = "  n shows the notes." if not self._has_panel and self._notes() else ""
        return [*fragments(super().status()), (DIM, hint)]

    def help(self) -> Text:
        return key_help(
            "Step through a stored game.",
            ("r", "have the coach review the game"),
            ("n", "show the notes on this move, if it has any"),
            *STEPPING_KEYS,
        )

    def key(self, key: str) -> None:
        if key == "r":
            self.shell.open.review(self.match)
        elif key == "n" and (notes := self._notes()):
            self.shell.push(TextViewer(self.shell, "Notes", "\n\n".join(notes)))
        else:
            super().key(key)

    def _notes(self) -> list[str]:
        """A note on a move that the viewer may not see could give it away."""
        hidden = self.ply and not self.match.may_see_move(self.ply - 1, self.seat)
        departures = [text for ply, text in self._repertoire_notes if self.ply in (0, ply)]
        return [] if hidden else [*annotation_lines(self.match, self.ply), *departures]

    def _draw_notes(self, page: Page, room: Rect) -> Rect:
        lines = list(wrap("\n".join(self._notes()), room.width))
        if not lines:
            return room
        room = below(room, 1)
        if len(lines) > room.height:
            lines[max(0, room.height - 1) :] = [[(ACCENT, "n"), (DIM, " shows the rest")]]
        return page.lines(room, lines)
