"""Entering moves on a board that has no game under way: every seat is the player's, and nothing waits."""

from collections.abc import Callable, Mapping
from functools import partial

from minigames import Frame, IllegalMove, IncompleteMove, Rect, Text

from ..page import ACCENT, BOLD, Page, below
from .board_box import BoardBox, Mark
from .move_entry import MoveEntry
from .status_line import INPUT_WIDTH


class FreeEntry(MoveEntry):
    def __init__(self, board: BoardBox, submit: Callable[[str], None]) -> None:
        super().__init__(board, submit, lambda _: None)
        self.coordinates = True
        self.prompt = ""
        """What the view last asked the player to do."""

    def move_from(self, text: str) -> str | None:
        """The move that typed text makes or completes. None if it only picks some steps. Raises IllegalMove."""
        match, picker = self.board.match, self.picker
        if picker.picked and (step := picker.step_named(text)) and (move := picker.move_at(step)):
            return move
        try:
            return match.parse(text)
        except IncompleteMove:
            picker.pick_typed_beginning(text, match.parse)
            if not picker.picked:
                raise
        except IllegalMove:
            if (step := picker.step_named(text)) is None:
                raise
            picker.pick((step,))
        return picker.move

    def typed_text(self) -> Text:
        assert self.input
        return [(ACCENT, "Move: "), *self.input.fragments(INPUT_WIDTH, BOLD)]

    def draw_board(
        self, page: Page, title: str, *, show_cursor: bool, marks: Mapping[str, Mark] | None = None
    ) -> tuple[Frame, Rect | None]:
        """Returns the frame, and the room for a panel if there is any."""
        size = self.board.room(page)
        self.show_cursor = show_cursor or bool(self.picker.picked)
        frame = self.frame(size)
        layout, self.prompt = self.board.layout(page, frame), frame.prompt
        follow = self.cursor if self.show_cursor else next(iter(marks or ()), None)
        self.board.draw(
            page, layout.board, frame, title, follow=follow, marks=marks, point=partial(self.point, size)
        )
        if not layout.panel and self.in_menu and self.show_cursor:
            height = min(len(self.menu.items) + 2, max(3, layout.board.height // 2))
            self.menu.draw(page, page.box(below(layout.board, layout.board.height - height), style=ACCENT))
        return frame, layout.panel
