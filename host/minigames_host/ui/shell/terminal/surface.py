"""A prompt_toolkit window that shows a page cell by cell, so that a click always lands on what was drawn there."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from ...text.transliteration import ascii_cell
from ..page import Page
from . import row_skipping

Row = Sequence[tuple[str, str]]

SPARE_COLUMNS = 3
"""How many blanks after a word of composed graphemes it may spill into."""


class Program(Protocol):
    def draw(self, width: int, height: int) -> Page: ...
    def key(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def point(self, x: int, y: int, gesture: str) -> bool: ...
    def suspended(self, suspended: bool) -> None: ...


class Surface(Window):
    def __init__(self, program: Program, ascii: bool) -> None:
        super().__init__()
        self._program = program
        self._ascii = ascii
        self._rows: dict[int, tuple[Row, dict[int, Char]]] = {}
        """Each row as last drawn, since few change from one frame to the next."""
        self.cursor_may_drift = False
        """Whether the last frame wrote graphemes whose width the terminal may count differently."""

    def write_to_screen(
        self, screen: Screen, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        last = row_skipping.last_screen(get_app().renderer)
        self.cursor_may_drift = False
        for y, row in enumerate(self._program.draw(write_position.width, write_position.height)):
            mouse_handlers.mouse_handlers[y].default_factory = lambda: self._mouse
            if last and self._rows[y][0] == row:
                row_skipping.skip_row(last, y)
                continue
            if last:
                row_skipping.restore_row(last, y, self._rows[y][1])
            chars = {x: _char(cell, self._ascii) for x, cell in enumerate(row) if cell != ("", " ")}
            if not self._ascii and any(len(char.char) > 1 for char in chars.values()):
                _join_composed_words(row, chars)
                # Every cell of this row is written at its own column, wherever the last one left the cursor.
                screen.zero_width_escapes[y].update({x: f"\x1b[{x + 1}G" for x in range(len(row))})
                self.cursor_may_drift = True
            self._rows[y] = row, chars
            screen.data_buffer[y].update(chars)
        screen.height = write_position.height

    def _mouse(self, event: MouseEvent) -> Any:
        gestures = {
            MouseEventType.MOUSE_DOWN: "right-click" if event.button == MouseButton.RIGHT else "click",
            MouseEventType.MOUSE_MOVE: "hover",
            MouseEventType.SCROLL_UP: "up",
            MouseEventType.SCROLL_DOWN: "down",
        }
        gesture = gestures.get(event.event_type)
        return None if gesture and self._program.point(*event.position, gesture) else NotImplemented


@lru_cache(maxsize=1 << 14)
def _char(cell: tuple[str, str], ascii: bool) -> Char:
    return Char(ascii_cell(cell[1]) if ascii else cell[1], cell[0])


def _join_composed_words(row: Row, chars: dict[int, Char]) -> None:
    """Terminals disagree on the width of a grapheme of several code points, such as a Hindi syllable or a flag.

    So each word that has one is written in one piece, over blanks, together with the blanks that follow it.
    """
    end = 0
    for start, (style, grapheme) in enumerate(row):
        if start < end or len(grapheme) < 2:
            continue
        end = start + 1
        while end < len(row) and row[end][0] == style and (row[end][1] == "" or row[end][1][0].isalpha()):
            end += 1
        text, limit = "".join(cell for _, cell in row[start:end]), end + SPARE_COLUMNS
        while end < min(limit, len(row) - 1) and row[end] == (style, " "):
            end += 1
        chars.update(dict.fromkeys(range(start, end), Char("", style)))
        chars[start] = Char(f"{' ' * (end - start)}{chr(8) * (end - start)}{text}", style)
        chars[start].width = end - start
