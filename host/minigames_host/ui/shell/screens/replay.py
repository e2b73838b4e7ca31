"""Stepping through a game."""

from minigames import Frame, Rect

from ....coach.review import why_no_review
from ...clock_text import clock_text
from ..board.panel import draw_moves, draw_seats, draw_section
from ..board.stepping import SteppingScreen
from ..page import Button, Page


class ReplayScreen(SteppingScreen):
    title = "Replay"

    def buttons(self) -> list[Button]:
        buttons = [
            self.button("←", "back", "left"),
            self.button("→", "on", "right"),
            self.button("Home", "start", "home"),
            self.button("End", "finish", "end"),
            self.button("f", "flip", "f"),
        ]
        if not why_no_review(self.match):
            buttons.append(self.button("r", "review", "r"))
        return [*buttons, self.button("Esc", "close", "escape")]

    def draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        match = self.match
        clocks = (
            [("", f"{clock_text(max(0, left))} ") for left in match.clocks[self.ply]] if match.clocks else []
        )
        room = draw_seats(page, room, match, match.positions[self.ply].turn, clocks=clocks)
        room = draw_section(page, room, frame.panel)
        draw_moves(page, room, self.board.view, self.ply, self.seat, room.height)

    def key(self, key: str) -> None:
        if key == "r":
            self.shell.open.review(self.match)
        else:
            super().key(key)
