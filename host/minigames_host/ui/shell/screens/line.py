"""Stepping through one of the coach's lines."""

from collections.abc import Sequence

from minigames import Frame, Rect, Text

from ....coach.lines import line_from, line_words, numbered_move
from ...text.messages import result_line
from ...views.guarded_view import GuardedView
from ..app import Shell
from ..board.stepping import STEPPING_KEYS, SteppingScreen
from ..page import BOLD, DIM, SELECTED, Button, Page, below, key_help
from ..widgets.buttons import key_buttons


class LineScreen(SteppingScreen):
    title = "The coach's line"

    def __init__(self, shell: Shell, view: GuardedView, ply: int, moves: Sequence[str], heading: str) -> None:
        """The line branches from the match in `view` after `ply` moves."""
        self._plies = line_from(view.match, ply, moves)
        match = view.match.branch(ply)
        match.replay([one.move for one in self._plies])
        super().__init__(shell, match)
        self.board.view.flip_method, self.seat = view.flip_method, view.match.shown_seat
        self._first, self._heading = ply, heading
        self.ply = min(ply + 1, len(match.moves))

    def buttons(self) -> list[Button]:
        return key_buttons(self.key, {"left": "back", "right": "on", "a": "analyse", "escape": "close"})

    def draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        text = []
        for ply, word in enumerate(line_words(self._plies), self._first + 1):
            text += [(SELECTED if ply == self.ply else "", word), ("", " ")]
        page.paragraph(below(page.paragraph(room, self._heading, BOLD), 1), text)

    def status(self) -> Text:
        match, done = self.match, self.ply - self._first
        last = f": {numbered_move(match, self.ply - 1)}" if done else ""
        end = f"  {result_line(match)}" if match.outcome and self.ply == len(match.moves) else ""
        return [(DIM, f"Step {done} of {len(self._plies)} in this line"), ("", last), (BOLD, end)]

    def help(self) -> Text:
        return key_help("This is how the coach expects play to go on.", *STEPPING_KEYS)

    def key(self, key: str) -> None:
        super().key(key)
        self.ply = max(self.ply, self._first)
