"""Stepping through a game."""

from functools import partial

from minigames import Frame, Rect, Text

from ..match import Match
from ..review import why_no_review
from ..wording import verdict
from .app import Screen, Shell
from .board import Board, Mark
from .page import BOLD, DIM, Button, Page
from .panel import draw_moves, draw_seats, draw_section

STRIDES = {"left": -1, "right": 1, "space": 1, "up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Replay(Screen):
    title = "Replay"

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self.match = match
        self.board = Board(shell, match)
        self.ply = 0
        # Where seats keep secrets from one another, a hot-seat game is seen as an onlooker sees it.
        self.seat = match.header.lone_person

    def draw(self, page: Page) -> None:
        frame = self.board.frame(self.ply, self.seat, self.board.room(page), coordinates=True)
        layout = self.board.layout(page, frame)
        last = (
            self.board.display.trace(self.ply - 1, self.match.moves[self.ply - 1 : self.ply])
            if self.ply
            else []
        )
        marks = self.marks(frame)
        follow = next(iter(marks), last[0][1][-1] if last else None)
        self.board.draw(page, layout.board, frame, self.match.game.title, follow=follow, marks=marks)
        if layout.panel:
            room = page.buttons(page.box(layout.panel, self.title), self.buttons())
            self.draw_panel(page, room._replace(height=room.height - 1), frame)

    def marks(self, frame: Frame) -> dict[str, Mark]:
        return {}

    def buttons(self) -> list[Button]:
        steps = [
            Button("←", "back", partial(self.key, "left")),
            Button("→", "on", partial(self.key, "right")),
        ]
        review = [Button("r", "review", partial(self.key, "r"))] * (not why_no_review(self.match))
        return [
            *steps,
            Button("Home", "start", partial(self.key, "home")),
            Button("End", "finish", partial(self.key, "end")),
            *review,
            Button("Esc", "close", self.shell.pop),
        ]

    def draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        room = draw_seats(page, room, self.match, self.match.positions[self.ply].turn)
        room = draw_section(page, room, frame.panel)
        draw_moves(page, room, self.board.display, self.ply, self.seat, room.height)

    def status(self) -> Text:
        match, ply = self.match, self.ply
        last = (
            f": {match.described()[ply - 1]}"
            if ply and self.board.display.may_know(ply - 1, self.seat)
            else ""
        )
        end = f"  {verdict(match)}" if match.outcome and ply == len(match.moves) else ""
        return [(DIM, f"Move {ply} of {len(match.moves)}"), ("", last), (BOLD, end)]

    def key(self, key: str) -> None:
        total = len(self.match.moves)
        if stride := (STRIDES | {"home": -total, "end": total}).get(key):
            self.ply = max(0, min(total, self.ply + stride))
        elif key == "r":
            from .reviewing import Reviewing

            self.shell.push(Reviewing(self.shell, self.match))
        elif key in ("escape", "q"):
            self.shell.pop()
