"""A list to choose from, by keys or mouse. It scrolls to keep the choice in sight."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from minigames import Rect
from minigames.views.canvas import cells

from ..page import BOLD, DIM, SELECTED, Action, Page, clickable, clip

MOVEMENTS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(1 << 30), "end": 1 << 30}


class Item(NamedTuple):
    label: str
    action: Action | None = None
    """None makes the item a heading."""
    aside: str = ""
    """Shown at the right."""
    about: object = None
    """Any value by which the screen identifies the item."""


def in_sections(sections: Mapping[str, Sequence[Item]]) -> list[Item]:
    """The items under their headings, without the sections that are empty."""
    return [item for name, rows in sections.items() if rows for item in (Item(""), Item(name), *rows)][1:]


class Menu:
    def __init__(self, items: Sequence[Item] = (), aside_style: str = DIM) -> None:
        self._aside_style = aside_style
        self.index = 0
        self._top = 0
        self.items: Sequence[Item] = ()
        self.pointed_at: Action = lambda: None
        """Called when the mouse moves over an item, or clicks one."""
        self.fill(items)

    @property
    def current(self) -> Item | None:
        return self.items[self.index] if self.items else None

    @property
    def row(self) -> int:
        """The row on which the choice was last drawn."""
        return self.index - self._top

    def fill(self, items: Sequence[Item]) -> None:
        """Replace the items, staying on the same one if it is still there."""
        about = self.current.about if self.current else None
        self.items = items
        same = [index for index, item in enumerate(items) if about is not None and item.about == about]
        self.select(same[0] if same else self.index)

    def select(self, index: int) -> None:
        self.index = min(self._choices(), key=lambda choice: (abs(choice - index), -choice), default=0)

    def key(self, key: str) -> bool:
        """Whether the key was the menu's."""
        choices = self._choices()
        if not choices:
            return False
        if key in MOVEMENTS:
            place = choices.index(self.index) + MOVEMENTS[key]
            self.index = choices[
                place % len(choices) if key in ("up", "down") else min(max(place, 0), len(choices) - 1)
            ]
        elif key == "enter":
            self._choose(self.index)
        return key in MOVEMENTS or key == "enter"

    def draw(self, page: Page, area: Rect, *, focused: bool = True) -> None:
        if area.height < 1:
            return
        # One item above the choice stays in sight, because it may be the heading.
        self._top = max(
            self.index - area.height + 1, min(self._top, self.index - 1, len(self.items) - area.height), 0
        )
        shown = self.items[self._top : self._top + area.height]
        for row, item in enumerate(shown):
            index, y = self._top + row, area.y + row
            if not item.action:
                page.put(area.x, y, clip(item.label, area.width), BOLD)
                continue
            chosen = focused and index == self.index
            label = clip(f"{'▸' if chosen else ' '} {item.label}", area.width)
            room = area.width - len(cells(label))
            aside = clip(item.aside, room - 2) + " " if room > 3 else ""
            gap = " " * (room - len(cells(aside)))
            page.put(
                area.x,
                y,
                [("", label + gap), ("" if chosen else self._aside_style, aside)],
                SELECTED if chosen else "",
            )
            page.mouse_areas.append(
                clickable(
                    Rect(area.x, y, area.width, 1), partial(self._click, index), partial(self._hover, index)
                )
            )
        if self._top:
            page.put(area.x + area.width, area.y, "▲", DIM)
        if self._top + area.height < len(self.items):
            page.put(area.x + area.width, area.y + area.height - 1, "▼", DIM)

    def _choices(self) -> list[int]:
        return [index for index, item in enumerate(self.items) if item.action]

    def _hover(self, index: int) -> None:
        self.pointed_at()
        self.select(index)

    def _click(self, index: int) -> None:
        self.pointed_at()
        self._choose(index)

    def _choose(self, index: int) -> None:
        self.select(index)
        if self.current and self.current.action:
            self.current.action()
