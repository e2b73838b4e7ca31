"""A box that asks for one line of text."""

from collections.abc import Callable

from minigames import Text

from ..app import Screen, Shell
from ..page import ACCENT, DIM, Page, below, key_help, wrap
from .text_input import TextInput

WIDTH = 48


class TextPrompt(Screen):
    overlay = True

    def __init__(
        self, shell: Shell, title: str, question: str, input: TextInput, answer: Callable[[str], object]
    ) -> None:
        """If `answer` refuses the text, the box stays open."""
        super().__init__(shell)
        self._title, self._question, self._input, self._answer = title, question, input, answer

    def draw(self, page: Page) -> None:
        lines = wrap(self._question, min(WIDTH, page.width) - 4)
        room = page.box(page.centred(WIDTH, len(lines) + 4), self._title, ACCENT)
        page.lines(room._replace(height=room.height - 1), lines)
        page.lines(below(room, room.height - 1), [[(ACCENT, "> "), *self._input.fragments(room.width - 2)]])

    def status(self) -> Text:
        return [(DIM, "Enter confirms, Esc goes back, Ctrl-U clears the line.")]

    def help(self) -> Text:
        if self._input.text:
            return ""
        return key_help(
            "",
            ("Enter", "confirm the text"),
            ("Ctrl-U", "clear the line"),
            ("Esc", "go back"),
        )

    def key(self, key: str) -> None:
        if key == "enter":
            self._answer(self._input.text)
            self.shell.pop()
        elif not self._input.key(key):
            super().key(key)

    def wants_text(self) -> bool:
        return True

    def paste(self, text: str) -> None:
        self._input.insert(" ".join(text.split()))
