"""The screen for lessons, puzzles and the player's own mistakes."""

import asyncio

from minigames import IllegalMove, Rect, Text

from ....errors import HostError
from ....progress.exercises import Exercise, Session
from ...actions.typed_commands import read_command
from ...text.exercises import hint_text, task_text, verdict_text
from ..app import Screen, Shell
from ..board.board_box import BoardBox, lit
from ..board.free_entry import FreeEntry
from ..board.panel import draw_section
from ..page import ACCENT, BOLD, DIM, WARNING, Button, Page, below
from ..widgets.buttons import key_buttons
from ..widgets.pending_decision import Pending

REPLY_DELAY = 0.45
"""The seconds before the other side replies, so that the eye can follow."""
KEYS_BY_WORD = {"hint": "!", "next": "c-n", "flip": "c-f", "help": "?", "home": "escape"}
HELP = (
    "Make a move as in a game: with the arrows and Enter, with the mouse, or by typing it.\n\n"
    "! shows the next move of the solution, which counts as a miss. Ctrl-N skips to the next position, Ctrl-F flips "
    "the board, and Esc leaves. After a wrong move, Enter takes it back and w steps through its refutation."
)


class ExerciseScreen(Screen):
    exercise: Exercise
    board: BoardBox
    entry: FreeEntry

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self._session = session
        self.pending = Pending(shell)
        self._timer: asyncio.TimerHandle | None = None
        self._hint: str | None = None
        """The move that is being shown."""
        self._has_panel = True
        if not self._take_next():
            raise HostError(session.ending)

    def closed(self) -> None:
        self.pending.cancel()
        if self._timer:
            self._timer.cancel()

    def draw(self, page: Page) -> None:
        exercise, view = self.exercise, self.board.view
        marks = lit(view.steps_of(len(exercise.match.moves), self._hint)) if self._hint else None
        frame, panel = self.entry.draw_board(
            page, exercise.match.game.title, show_cursor=exercise.stage == "open", marks=marks
        )
        self._has_panel = panel is not None
        if panel:
            room = page.buttons(page.box(panel, exercise.title, ACCENT), self._buttons())
            room = self._draw_panel(page, room._replace(height=room.height - 1))
            draw_section(page, room, frame.panel, whole=True)

    def status(self) -> Text:
        exercise = self.exercise
        if self.entry.input:
            return self.entry.typed_text()
        if self.pending.busy:
            return self.pending.status("The coach is looking at it.")
        if self._hint:
            return [(ACCENT, hint_text(exercise, self._hint))]
        if exercise.stage == "solved" and exercise.share_line:
            return [(BOLD, exercise.share_line)]
        if not self._has_panel:
            return [(BOLD, verdict_text(exercise) or task_text(exercise)), (DIM, " ? help")]
        if exercise.stage == "open":
            return [(BOLD, "Your move."), ("", f" {self.entry.prompt}")]
        return [(BOLD, {"solved": "Enter goes on.", "wrong": "Enter takes it back."}.get(exercise.stage, ""))]

    def key(self, key: str) -> None:
        exercise = self.exercise
        if exercise.stage == "checking" and not self.pending.busy:  # the coach has failed
            exercise.checked()
        if exercise.stage == "open" and self.entry.key(key):
            return
        if key == "c-n" or (key in ("enter", "space") and exercise.stage == "solved"):
            self._go_on()
        elif key in ("enter", "space", "!") and exercise.stage == "wrong":
            exercise.again()
            self._moved()
            self._hint = exercise.hint() if key == "!" else None
        elif key == "!" and exercise.stage == "open":
            self._hint = exercise.hint()
        elif key == "w" and (fault := exercise.fault):
            heading = f"{exercise.last_move} {fault.reason}."
            ply = len(exercise.match.moves) - 1
            self.shell.open.line(self.board.view, ply, (fault.move, *fault.refutation), heading)
        elif key == "a" and exercise.stage == "solved":
            self.shell.open.analyse(exercise.match, exercise.start)
        elif key == "delete" and exercise.drop:
            exercise.drop()
            self._go_on()
        elif key == "c-f":
            self.board.view.flip(exercise.seat)
            self.entry.reset(exercise.seat)
        elif key == "?":
            rules = exercise.match.rules.help or exercise.match.game.help
            self.shell.open.help(f"{task_text(exercise)}\n\n{HELP}\n\n{rules}")
        else:
            super().key(key)

    def is_typing(self) -> bool:
        return self.entry.input is not None

    def paste(self, text: str) -> None:
        if self.exercise.stage == "open":
            self.entry.type(" ".join(text.split()))

    def _take_next(self) -> bool:
        if (exercise := next(self._session.exercises, None)) is None:
            return False
        self.closed()
        self.exercise, self._hint = exercise, None
        self.board = BoardBox(self.shell, exercise.match)
        self.entry = FreeEntry(self.board, self._submit)
        self.entry.starts_on_a_move = False
        self.entry.reset(exercise.seat)
        return True

    def _go_on(self) -> None:
        if not self._take_next():
            self.shell.pop()
            self.shell.notice = self._session.ending

    def _submit(self, text: str) -> None:
        exercise = self.exercise
        if exercise.stage != "open":
            return
        try:
            move = self.entry.move_from(text)
        except IllegalMove:
            word, _ = read_command(text) or ("", "")
            if word == "quit":
                self.shell.quit()
            elif word in KEYS_BY_WORD:
                self.key(KEYS_BY_WORD[word])
            else:
                raise
        else:
            if move is not None:
                self._play(move)

    def _play(self, move: str) -> None:
        exercise = self.exercise
        self.entry.aim(self.board.view.steps_of(len(exercise.match.moves), move)[::-1])
        try:
            exercise.play(move)
        finally:
            self._moved()
        if exercise.check:
            self.pending.start(exercise.check, exercise.checked)

    def _reply(self) -> None:
        self.exercise.reply()
        self._moved()

    def _moved(self) -> None:
        self._hint = None
        self.entry.reset(self.exercise.seat)
        if self.exercise.stage == "reply":
            self._timer = self.shell.later(REPLY_DELAY, self._reply)

    def _draw_panel(self, page: Page, room: Rect) -> Rect:
        exercise, entry = self.exercise, self.entry
        if exercise.stage == "solved":
            room = page.paragraph(room, verdict_text(exercise), ACCENT)
        else:
            room = page.paragraph(room, task_text(exercise))
            style = WARNING if exercise.stage == "wrong" else ACCENT
            room = draw_section(page, room, verdict_text(exercise), style)
        if exercise.stage == "open" and entry.menu.items:
            listed = below(room, 1)._replace(height=min(len(entry.menu.items), max(0, room.height - 1)))
            entry.menu.draw(page, listed, focused=entry.in_menu)
            room = below(room, listed.height + 1)
        return draw_section(page, room, exercise.footnote, DIM)

    def _buttons(self) -> list[Button]:
        exercise, stage = self.exercise, self.exercise.stage
        labels = {
            "enter": {"solved": "next", "wrong": "again"}.get(stage, ""),
            "w": "why" if exercise.fault else "",
            "a": "analyse" if stage == "solved" else "",
            "!": "show me" if stage in ("open", "wrong") else "",
            "c-n": "" if stage == "solved" else "skip",
            "delete": "forget" if exercise.drop else "",
        }
        return key_buttons(self.key, {**labels, "escape": "leave", "?": "help"})
