"""The base of the screens that step through a game."""

from functools import partial

from minigames import Frame, Rect, Text

from ....play.match import Match
from ....play.score_sheet import move_numbers
from ...text.history import numbered_ply
from ...text.messages import result_line
from ..app import Screen, Shell
from ..page import BOLD, DIM, Button, Page
from .board_box import BoardBox, Mark

STRIDES = {"left": -1, "right": 1, "space": 1, "up": -1, "down": 1, "pageup": -10, "pagedown": 10}
STEPPING_KEYS = (
    ("Left, Right", "step back or on by one side's move"),
    ("PgUp, PgDn", "step by ten of those"),
    ("Home, End", "go to the start or the end"),
    ("f", "flip the board"),
    ("a", "open this position on the analysis board"),
    ("Esc", "close"),
)


class SteppingScreen(Screen):
    title: str
    shows_pauses = False
    """Whether the end of a round is drawn as in the pause after it."""

    def __init__(self, shell: Shell, match: Match, ply: int = 0) -> None:
        super().__init__(shell)
        self.match = match
        self.board = BoardBox(shell, match)
        self.ply = ply
        self._numbers = move_numbers(match)
        # Where seats keep secrets from one another, a hot-seat game is shown as an onlooker sees it.
        self.seat = match.shown_seat

    def marks(self, frame: Frame) -> dict[str, Mark]:
        return {}

    def buttons(self) -> list[Button]:
        raise NotImplementedError

    def draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        raise NotImplementedError

    def button(self, shown: str, label: str, key: str) -> Button:
        return Button(shown, label, partial(self.key, key))

    def draw(self, page: Page) -> None:
        frame = self.board.frame(
            self.ply, self.seat, self.board.room(page), coordinates=True, paused=self.shows_pauses
        )
        layout = self.board.layout(page, frame)
        last = self.board.view.steps_of(self.ply - 1, self.match.moves[self.ply - 1]) if self.ply else ()
        marks = self.marks(frame)
        follow = next(iter(marks), last[-1] if last else None)
        self.board.draw(page, layout.board, frame, self.match.game.title, follow=follow, marks=marks)
        if layout.panel:
            room = page.buttons(page.box(layout.panel, self.title), self.buttons())
            self.draw_panel(page, room._replace(height=room.height - 1), frame)

    def status(self) -> Text:
        match, ply = self.match, self.ply
        known = ply and match.may_see_move(ply - 1, self.seat)
        last = f": {numbered_ply(match, self._numbers, ply, self.seat)}" if known else ""
        end = f"  {result_line(match)}" if match.outcome and ply == len(match.moves) else ""
        if not end and (round_end := match.positions[ply].round_end):
            end = f"  {round_end.text}"
        return [(DIM, f"Move {self._numbers[ply]} of {self._numbers[-1]}"), ("", last), (BOLD, end)]

    def key(self, key: str) -> None:
        total = len(self.match.moves)
        if stride := (STRIDES | {"home": -total, "end": total}).get(key):
            self.ply = max(0, min(total, self.ply + stride))
        elif key in ("f", "c-f"):
            self.board.view.flip(self.seat)
        elif key == "a":
            self.shell.open.analyse(self.match, self.ply)
        elif key in ("escape", "q"):
            self.shell.pop()
