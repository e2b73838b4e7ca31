"""prompt_toolkit, reduced to a page to draw and events to handle."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, Protocol, TextIO

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output
from prompt_toolkit.styles import Style

from minigames._styles import BASE_STYLES

from ..transliteration import ascii_cell
from .page import Page

ESCAPE_WAIT = 0.03
NAMES = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlI: "tab",
    Keys.BackTab: "tab",
    Keys.ControlH: "backspace",
    Keys.SIGINT: "c-c",
    Keys.F1: "?",
}
LIBRARY_KEYS = (Keys.Any, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse, Keys.Ignore)


class Program(Protocol):
    def draw(self, width: int, height: int) -> Page: ...
    def key(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def point(self, x: int, y: int, gesture: str) -> bool: ...


@lru_cache(maxsize=1 << 14)
def _char(cell: tuple[str, str], ascii: bool) -> Char:
    return Char(ascii_cell(cell[1]) if ascii else cell[1], cell[0])


class _Surface(Window):
    """Fills the screen cell by cell, so that a click is always at the place that was drawn."""

    def __init__(self, program: Program, ascii: bool) -> None:
        super().__init__()
        self._program = program
        self._ascii = ascii
        self._rows: dict[int, tuple[object, dict[int, Char]]] = {}
        """Each row as last drawn, since few change from one frame to the next."""

    def write_to_screen(
        self, screen: Screen, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        last = get_app().renderer.last_rendered_screen  # None when everything must be repainted
        for y, row in enumerate(self._program.draw(write_position.width, write_position.height)):
            mouse_handlers.mouse_handlers[y].default_factory = lambda: self._mouse
            # The renderer compares two screens cell by cell, so an unchanged row is left out of both.
            if last and self._rows[y][0] == row:
                last.data_buffer[y].clear()
                continue
            if last:
                last.data_buffer[y].update(self._rows[y][1])
            chars = {x: _char(cell, self._ascii) for x, cell in enumerate(row) if cell != ("", " ")}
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


def application(
    program: Program, ascii: bool, input: Input | None, output: Output | None
) -> Application[None]:
    bindings = KeyBindings()

    def press(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key == Keys.BracketedPaste:
            program.paste(event.data)
        else:
            program.key(
                NAMES.get(key, key.value) if isinstance(key, Keys) else "space" if key == " " else key
            )

    bindings.add(Keys.Any)(press)
    for key in Keys:
        if key not in LIBRARY_KEYS:
            bindings.add(key, eager=True)(press)
    app: Application[None] = Application(
        layout=Layout(_Surface(program, ascii)),
        key_bindings=bindings,
        style=Style.from_dict(BASE_STYLES),
        include_default_pygments_style=False,
        full_screen=True,
        mouse_support=True,
        erase_when_done=True,
        max_render_postpone_time=None,
        input=input,
        output=output,
    )
    app.ttimeoutlen = ESCAPE_WAIT
    return app


def run(app: Application[None], started: Callable[[], None]) -> None:
    """Run until the program exits or the terminal goes. A crash restores the terminal, then raises."""

    def crash(_: object, context: dict[str, Any]) -> None:
        if "exception" in context and app.is_running and not app.is_done:
            app.exit(exception=context["exception"])

    def prepare() -> None:
        asyncio.get_running_loop().set_exception_handler(crash)
        started()

    with suppress(EOFError):
        app.run(pre_run=prepare, set_exception_handler=False)


@contextmanager
def private_terminal() -> Iterator[TextIO]:
    """The terminal, as a stream of the shell's own. Until the block ends, whatever else writes is silenced."""
    sys.stdout.flush()
    saved = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    try:
        with open(os.devnull, "w") as nowhere:
            for descriptor in saved:
                os.dup2(nowhere.fileno(), descriptor)
        with open(saved[1], "w", encoding=sys.stdout.encoding, errors="replace", closefd=False) as stream:
            yield stream
    finally:
        sys.stdout.flush()
        for descriptor, copy in saved.items():
            os.dup2(copy, descriptor)
            os.close(copy)
