"""Why that move? The reasons of the computer or the coach, with its line of play drawn on the board."""

from attrs import evolve

from minigames import Decision, Rect, Text
from minigames.contract import line_of

from ....coach.lines import Ply, line_from, line_text
from ....play.match import Match
from ....play.rated_games import without_advice
from ....play.requests import explanation_request
from ...text.labels import label_for
from ...text.messages import explanation_lead, move_with_reason
from ..app import Screen, Shell
from ..board.board_box import BoardBox, marks_of
from ..page import ACCENT, BOLD, DIM, Button, Line, Page, below, key_help, wrap
from ..widgets.pending_decision import Pending


class WhyScreen(Screen):
    def __init__(
        self, shell: Shell, match: Match, ply: int, decision: Decision | None, flipped: bool
    ) -> None:
        super().__init__(shell)
        # This is a copy, because the game goes on underneath.
        self.match = Match(
            match.installed, evolve(match.record, moves=tuple(match.moves[: ply + 1]), verdict=None)
        )
        self.board = BoardBox(shell, self.match)
        self.ply, self.seat = ply, match.viewer
        if flipped:
            self.board.view.flip(self.seat)
        self._under_way = match
        self.pending = Pending(shell)
        self.decision: Decision | None = None
        self.chosen = 0
        self.line: list[Ply] = []
        if decision:
            self._show(decision)
        else:
            self.pending.ask(explanation_request(self.match, shell.registry, ply), self._show)

    def closed(self) -> None:
        self.pending.cancel()

    def draw(self, page: Page) -> None:
        frame = self.board.frame(self.ply, self.seat, self.board.room(page), coordinates=True)
        layout = self.board.layout(page, frame)
        marks = marks_of(frame, [self.board.view.steps(ply) for ply in self.line])
        follow = next(iter(marks), None)
        self.board.draw(page, layout.board, frame, "Before the move", follow=follow, marks=marks)
        if layout.panel:
            buttons = [Button("↑↓", "steps")] if self._has_steps() else []
            buttons.append(Button("Esc", "back", self.shell.pop))
            self._draw_notes(page, page.buttons(page.box(layout.panel, "Why that move?", ACCENT), buttons))

    def status(self) -> Text:
        if not self.decision:
            return self.pending.status("Thinking it through again")
        if len(self.line) > 1:
            return [(DIM, "Line: "), ("", line_text(self.line))]
        return move_with_reason(self.match, self.ply, self.decision)

    def help(self) -> Text:
        return key_help(
            "These are the steps by which the move was chosen. The board shows the line of the marked step.",
            ("Up, Down", "mark another step"),
            ("Esc", "go back"),
        )

    def key(self, key: str) -> None:
        if key in ("up", "down") and self.decision and self.decision.notes:
            self._choose((self.chosen + (1 if key == "down" else -1)) % len(self.decision.notes))
        elif key in ("escape", "enter", "c-e", "q"):
            self.shell.pop()

    def _has_steps(self) -> bool:
        return bool(self.decision and self.decision.notes[1:])

    def _show(self, decision: Decision) -> None:
        self.decision = decision = without_advice(self._under_way, decision)
        self._choose(next((index for index, note in enumerate(decision.notes) if note.decisive), 0))

    def _choose(self, index: int) -> None:
        assert self.decision
        notes, self.chosen = self.decision.notes, index
        self.line = line_from(self.match, self.ply, (notes and notes[index].line) or line_of(self.decision))

    def _draw_notes(self, page: Page, room: Rect) -> None:
        if not self.decision:
            return
        room = below(page.paragraph(room, explanation_lead(self.match, self.ply, self.decision), BOLD), 1)
        lines: list[Line] = []
        end = 0
        for index, note in enumerate(self.decision.notes):
            chosen = index == self.chosen
            text = (note.text or label_for(note.label)) + (
                " This decided it." if note.decisive and self._has_steps() else ""
            )
            for row, line in enumerate(wrap(text, room.width - 2, "" if chosen or note.decisive else DIM)):
                lines.append([(ACCENT, "  " if row else "▸ " if chosen else "· "), *line])
            end = len(lines) if chosen else end
        page.lines(room, lines[max(0, end - room.height) :])
