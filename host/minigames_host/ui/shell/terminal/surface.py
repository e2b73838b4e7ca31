"""A prompt_toolkit window that fills the terminal, and passes the mouse on by column and row."""

from typing import Any, Protocol

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from ..page import Page


class Program(Protocol):
    def draw(self, width: int, height: int) -> Page: ...
    def key(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def point(self, x: int, y: int, gesture: str) -> bool: ...
    def suspended(self, suspended: bool) -> None: ...
    def ended(self) -> None: ...


class Surface(Window):
    """It draws nothing, since the renderer takes each page straight from the program."""

    def __init__(self, program: Program) -> None:
        super().__init__()
        self._program = program

    def write_to_screen(
        self, screen: Screen, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        for y in range(write_position.height):
            mouse_handlers.mouse_handlers[y].default_factory = lambda: self._mouse

    def _mouse(self, event: MouseEvent) -> Any:
        gestures = {
            MouseEventType.MOUSE_DOWN: "right-click" if event.button == MouseButton.RIGHT else "click",
            MouseEventType.MOUSE_MOVE: "hover",
            MouseEventType.SCROLL_UP: "up",
            MouseEventType.SCROLL_DOWN: "down",
        }
        gesture = gestures.get(event.event_type)
        return None if gesture and self._program.point(*event.position, gesture) else NotImplemented
