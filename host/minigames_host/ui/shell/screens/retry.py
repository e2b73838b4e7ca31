"""Another try at a move that the review found fault with. The coach says whether it is right."""

from minigames import Rect, Text

from ....coach.retry import Retry
from ....coach.searches import Coach
from ....errors import HostError
from ....play.new_game import retry
from ....storage.reviews import MoveReview
from ...text.review import judged_move
from ...views.guarded_view import GuardedView
from ..app import Screen, Shell
from ..board.board_box import BoardBox
from ..board.free_entry import FreeEntry
from ..page import ACCENT, BOLD, WARNING, Button, Page, below, key_help
from ..widgets.buttons import key_buttons
from ..widgets.pending_decision import Pending


class RetryScreen(Screen):
    def __init__(self, shell: Shell, view: GuardedView, coach: Coach, ply: int, original: MoveReview) -> None:
        super().__init__(shell)
        self._game, self._coach, self._ply, self._original = view.match, coach, ply, original
        self.match = view.match.branch(ply)
        self.board = BoardBox(shell, self.match)
        self.board.view.flip_method = view.flip_method
        self._seat = self.match.mover()
        self.entry = FreeEntry(self.board, self._try)
        self.entry.reset(self._seat)
        self.pending = Pending(shell)
        self._attempt: Retry | None = None

    def closed(self) -> None:
        self.pending.cancel()

    def draw(self, page: Page) -> None:
        _, panel = self.entry.draw_board(page, self.match.game.title, show_cursor=self._attempt is None)
        if panel:
            room = page.buttons(page.box(panel, "Try again", ACCENT), self._buttons())
            self._draw_panel(page, room)

    def status(self) -> Text:
        if self.entry.input:
            return self.entry.typed_text()
        if self.pending.busy:
            return self.pending.status("The coach is looking at it.")
        return self._answer() or [(BOLD, f"Find a better move for {self._game.mover_name(self._ply)}.")]

    def help(self) -> Text:
        return key_help(
            "Look for a better move than the one in the game. The coach judges each try.",
            ("Arrows, Enter", "pick a move; or click, or type it"),
            ("Enter", "after a try: try again, or play on if it was good"),
            ("w", "show why the try is bad"),
            ("!", "show the coach's line"),
            ("Ctrl-G", "play on from here"),
            ("Ctrl-F", "flip the board"),
            ("Esc", "go back"),
        )

    def key(self, key: str) -> None:
        if not self._attempt and self.entry.key(key):
            return
        result = self._attempt.result if self._attempt else None
        if key == "c-g" or (key == "enter" and result and not result.judgement):
            self._play_on()
        elif key == "enter":
            self.pending.cancel()
            self._attempt = None
            self.match.rewind(self._ply)
            self.entry.reset(self._seat)
        elif key == "w" and result and result.judgement:
            heading = f"{self.match.described()[-1]} {result.reason}."
            self.shell.open.line(self.board.view, self._ply, (result.move, *result.refutation), heading)
        elif key == "!":
            self.shell.open.line(
                self.board.view, self._ply, self._original.better, "The coach would play this."
            )
        elif key == "c-f":
            self.board.view.flip(self._seat)
            self.entry.reset(self._seat)
        else:
            super().key(key)

    def is_typing(self) -> bool:
        return self.entry.input is not None

    def paste(self, text: str) -> None:
        if not self._attempt:
            self.entry.type(" ".join(text.split()))

    def _try(self, text: str) -> None:
        if self._attempt or (move := self.entry.move_from(text)) is None:
            return
        self.match.play(move)
        self.entry.reset(self._seat)
        self._attempt = Retry(self._coach, self._ply, self._original, move)
        self.pending.start(self._attempt)

    def _answer(self) -> Text:
        if self._attempt is None or (result := self._attempt.result) is None:
            return ""
        tried = self.match.described()[-1]
        if result.judgement:
            return [(WARNING, "Wrong: "), ("", f"{tried} {result.reason}.")]
        if result.score is None:
            return f"The coach cannot tell how good {tried} is."
        is_coachs = result.move == self._original.better[0]
        return [
            (ACCENT, "Right: "),
            ("", f"{tried} is {'the' if is_coachs else 'as good as the'} coach's move."),
        ]

    def _draw_panel(self, page: Page, room: Rect) -> None:
        played = judged_move(self._game, self._ply, self._original)
        room = below(page.paragraph(room, f"The game went {played}, which {self._original.reason}."), 1)
        if self._attempt:
            page.paragraph(room, self._answer())
        else:
            self.entry.menu.draw(page, room._replace(height=room.height - 1), focused=self.entry.in_menu)

    def _buttons(self) -> list[Button]:
        result = self._attempt.result if self._attempt else None
        labels = {"!": "answer", "c-g": "play on"}
        if result and result.judgement:
            labels = {"enter": "again", "w": "why", **labels}
        elif result:
            labels = {"!": "answer", "enter": "play on"}
        return key_buttons(self.key, {**labels, "escape": "back"})

    def _play_on(self) -> None:
        if self.match.outcome:
            raise HostError("that move ends the game")
        game = retry(self._game, self._ply)
        game.replay(self.match.moves[self._ply :])
        self.shell.open.begin(game)
