"""One line of text being typed, with a caret."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from wcwidth import iter_graphemes, iter_graphemes_reverse

from minigames.views.canvas import cells


class TextInput:
    def __init__(self, text: str = "", *, longest: int) -> None:
        self._buffer = Buffer(document=Document(text), multiline=False)
        self._longest = longest

    @property
    def text(self) -> str:
        return self._buffer.text

    def insert(self, text: str) -> None:
        self._buffer.insert_text(text[: max(0, self._longest - len(self.text))])

    def key(self, key: str) -> bool:
        """Whether the key was one that edits. The caret moves by whole graphemes."""
        buffer, document = self._buffer, self._buffer.document
        before = len(next(iter_graphemes_reverse(document.text_before_cursor), ""))
        after = len(next(iter_graphemes(document.text_after_cursor), ""))
        match key:
            case "left":
                buffer.cursor_position -= before
            case "right":
                buffer.cursor_position += after
            case "home" | "c-a":
                buffer.cursor_position = 0
            case "end" | "c-e":
                buffer.cursor_position = len(self.text)
            case "backspace":
                buffer.delete_before_cursor(before)
            case "delete":
                buffer.delete(after)
            case "c-w":
                buffer.delete_before_cursor(-(document.find_start_of_previous_word(WORD=True) or 0))
            case "c-u":
                buffer.text = ""
            case "space":
                self.insert(" ")
            case _ if len(key) == 1:
                self.insert(key)
            case _:
                return False
        return True

    def fragments(self, width: int, style: str = "") -> list[tuple[str, str]]:
        """At most `width` columns of the text, scrolled so that the caret is in sight."""
        document = self._buffer.document
        before, after = cells(document.text_before_cursor), cells(document.text_after_cursor or " ")
        before = before[max(0, len(before) - width + 2) :]
        rest = after[1 : width - len(before)]
        return [(style, "".join(before)), (f"{style} reverse", after[0]), (style, "".join(rest))]
