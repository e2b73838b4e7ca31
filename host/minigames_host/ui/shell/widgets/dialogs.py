"""Boxes that open over a screen: a question, and a text to read."""

from collections.abc import Sequence
from functools import partial

from minigames import Text

from ..app import Screen, Shell
from ..page import ACCENT, DIM, Action, Button, Page, below, clickable, key_help, wrap
from .menu import MOVEMENTS, Item, Menu


def draw_question(page: Page, title: str, text: Text, menu: Menu, width: int) -> None:
    lines = wrap(text, min(width, page.width) - 4)
    room = page.box(page.centred(width, len(lines) + len(menu.items) + (3 if lines else 2)), title, ACCENT)
    for_menu = min(len(menu.items), max(3, room.height - len(lines) - bool(lines)), room.height)
    page.lines(room._replace(height=room.height - for_menu), lines)
    menu.draw(page, below(room, room.height - for_menu))


class Dialog(Screen):
    """A choice. Esc and the first item, which a stray Enter would take, must both be harmless."""

    overlay = True

    def __init__(self, shell: Shell, title: str, text: Text, items: Sequence[Item], width: int = 52) -> None:
        super().__init__(shell)
        self.title, self.text, self.width = title, text, width
        self.menu = Menu(
            [item._replace(action=item.action and partial(self._answer, item.action)) for item in items]
        )

    def draw(self, page: Page) -> None:
        draw_question(page, self.title, self.text, self.menu, self.width)

    def status(self) -> Text:
        return [(DIM, "Arrows choose, Enter confirms, Esc goes back.")]

    def help(self) -> Text:
        return key_help(
            "",
            ("Arrows", "choose; or point with the mouse"),
            ("Enter", "confirm the choice"),
            ("Esc", "go back, and change nothing"),
        )

    def key(self, key: str) -> None:
        if not self.menu.key({"left": "up", "right": "down", "tab": "down"}.get(key, key)):
            super().key(key)

    def _answer(self, action: Action) -> None:
        self.shell.pop()
        action()


def do_nothing() -> None:
    """The action of an item that only closes its dialog."""


class TextViewer(Screen):
    """A text that scrolls."""

    overlay = True

    def __init__(self, shell: Shell, title: str, text: Text) -> None:
        super().__init__(shell)
        self.title, self.text = title, text
        self.top = 0

    def draw(self, page: Page) -> None:
        width = min(76, page.width)
        lines = wrap(self.text, width - 4)
        area = page.centred(width, len(lines) + 3)
        room = page.box(area, self.title, ACCENT)
        page.mouse_areas.append(clickable(area, self.shell.pop))
        buttons = [Button("Esc", "close", self.shell.pop)]
        if len(lines) >= room.height:
            buttons.append(Button("↑↓", "scroll" if self.top else "more", partial(self.key, "pagedown")))
        room = page.buttons(room, buttons)
        self.top = max(0, min(self.top, len(lines) - room.height))
        page.lines(room, lines[self.top :])

    def key(self, key: str) -> None:
        if key in MOVEMENTS:
            self.top += MOVEMENTS[key]
        elif key in ("escape", "enter", "space", "?", "q"):
            self.shell.pop()
