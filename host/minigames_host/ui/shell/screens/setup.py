"""Setting up a position on the board, piece by piece."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from minigames import Frame, Rect, Text

from ....play.match import LONGEST_MOVE
from ...views.guarded_view import GuardedView
from ..app import Screen, Shell
from ..board.board_box import BoardBox
from ..board.cursor import ARROWS, central, neighbour
from ..page import ACCENT, BOLD, DIM, SELECTED, Page, below, clickable, clip, key_help
from ..widgets.buttons import key_buttons
from ..widgets.text_input import TextInput

EDITING_KEYS = {"space": "put", "delete": "remove", "c-u": "clear", "tab": "turn", "c-t": "as text"}


class SetupScreen(Screen):
    def __init__(self, shell: Shell, view: GuardedView, start_from: Callable[[str], object]) -> None:
        """It begins with the position in `view`. `start_from` gets the `position` option, and may refuse it."""
        super().__init__(shell)
        self._match, self._start_from = view.match, start_from
        self._board = BoardBox(shell, view.match)
        self._board.view.flip_method = view.flip_method
        self._state, self._turn = self._match.position.state, self._match.mover()
        self._pieces = self._match.analyst.pieces()
        self._piece = next(iter(self._pieces))
        self._frame = Frame(text="")
        self._cursor: str | None = None
        self._input: TextInput | None = None

    def draw(self, page: Page) -> None:
        self._frame = self._draw_state(page)
        if self._cursor not in self._frame.targets:
            self._cursor = central(self._frame.targets, [])
            self._frame = self._draw_state(page)
        layout = self._board.layout(page, self._frame)
        self._board.draw(
            page, layout.board, self._frame, "Set up a position", follow=self._cursor, point=self._point
        )
        if layout.panel:
            buttons = key_buttons(self.key, {**EDITING_KEYS, "enter": "done", "escape": "cancel"})
            self._draw_pieces(page, page.buttons(page.box(layout.panel, "Pieces", ACCENT), buttons))

    def status(self) -> Text:
        if self._input:
            return [(ACCENT, "Position: "), *self._input.fragments(64, BOLD)]
        turn = f"{self._match.rules.seats[self._turn]} to move."
        return [(BOLD, turn), (DIM, " A piece's key puts it under the cursor. Enter ends the set-up.")]

    def help(self) -> Text:
        if self._input:
            return ""
        return key_help(
            "Set up any position, to analyse it or play from it.",
            ("Arrows", "move the cursor"),
            ("A piece's key", "put that piece under the cursor; or click"),
            ("Space", "put the same piece again"),
            ("Del, Ctrl-U", "remove one piece, or all"),
            ("Tab", "change the side to move"),
            ("Ctrl-T", "type or paste the position as text"),
            ("Enter, Esc", "finish, or cancel"),
        )

    def key(self, key: str) -> None:
        if key == "enter":
            self._start_from(self._input.text if self._input else self._option())
            self.shell.pop()
        elif self._input and key == "escape":
            self._input = None
        elif self._input:
            self._input.key(key)
        elif key in self._pieces or key.swapcase() in self._pieces:
            self._piece = key if key in self._pieces else key.swapcase()
            self._place(self._piece)
        elif key in ARROWS and self._cursor:
            self._cursor = neighbour(self._frame.targets, self._cursor, key)
        elif key in ("space", "delete", "backspace"):
            self._place(self._piece if key == "space" else None)
        elif key == "c-u":
            for target in self._frame.targets:
                self._state = self._match.analyst.place(self._state, target, None)
        elif key == "tab":
            self._turn = (self._turn + 1) % len(self._match.rules.seats)
        elif key == "c-t":
            self._input = TextInput(self._option(), longest=10 * LONGEST_MOVE)
        else:
            super().key(key)

    def paste(self, text: str) -> None:
        self._input = self._input or TextInput(longest=10 * LONGEST_MOVE)
        self._input.insert(" ".join(text.split()))

    def _option(self) -> str:
        return self._match.analyst.position_option(self._state, self._turn)

    def _draw_state(self, page: Page) -> Frame:
        shell, view = self.shell, self._board.view
        looks = {"color": shell.color, "ascii": shell.ascii, "coordinates": True, "cursor": self._cursor}
        return view.draw(evolve(view.scene(0, 0, size=self._board.room(page), **looks), state=self._state))

    def _draw_pieces(self, page: Page, room: Rect) -> None:
        for key, name in list(self._pieces.items())[: room.height]:
            style = SELECTED if key == self._piece else ""
            page.mouse_areas.append(clickable(room._replace(height=1), partial(self._choose, key)))
            page.put(room.x, room.y, [(ACCENT, f"{key} "), (style, clip(name, room.width - 2))])
            room = below(room, 1)

    def _choose(self, piece: str) -> None:
        self._piece = piece

    def _place(self, piece: str | None) -> None:
        if self._cursor:
            self._state = self._match.analyst.place(self._state, self._cursor, piece)

    def _point(self, target: str, gesture: str) -> None:
        """A click on the same piece takes it off again."""
        self._cursor, before = target, self._option()
        if gesture == "click":
            self._place(self._piece)
        if gesture == "right-click" or (gesture == "click" and self._option() == before):
            self._place(None)
