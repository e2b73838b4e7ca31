"""The whole terminal as a canvas, with boxes, wrapped text and places to click."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from minigames import Canvas, Rect, Text
from minigames.views.canvas import cells, contains, fragments

Line = Sequence[tuple[str, str]]
Action = Callable[[], object]

DIM, ACCENT, WARNING, BOLD = "class:dim", "class:accent", "class:warning", "bold"
SELECTED = "class:accent reverse"
TITLE_MARGINS = 6
"""The columns of a box that its title cannot use."""
LONGEST_TEXT = 20_000
"""More than any screen can show, and little enough to wrap at once."""
NARROW = 60
"""A page with fewer columns than this has no room for a panel beside a board."""
BROWSERS_KEYS = re.compile(r"(?:Ctrl-|\^)([TNW])\b")


class MouseArea(NamedTuple):
    area: Rect
    point: Callable[[int, int, str], object]
    """Gets the mouse's column, row and gesture: click, right-click or hover."""


def clickable(area: Rect, click: Action, hover: Action | None = None) -> MouseArea:
    def point(_x: int, _y: int, gesture: str) -> None:
        if action := hover if gesture == "hover" else click:
            action()

    return MouseArea(area, point)


class Button(NamedTuple):
    """A key, as the key help shows it. A click does what the key does."""

    key: str
    label: str
    action: Action | None = None


class Page(Canvas):
    def __init__(self, width: int, height: int, *, in_browser: bool = False, status_rows: int = 1) -> None:
        super().__init__(width, height)
        self.bottom = height - status_rows
        """The first row that boxes must leave to the status."""
        self._in_browser = in_browser
        self.is_fitted = in_browser and width < NARROW
        """Whether this is a phone's page, whose font is sized to the board, and whose buttons are the browser's."""
        self.board_needs: tuple[int, int] | None = None
        """The columns and rows that a fitted page should have."""
        self.key_bar: Sequence[Button] = ()
        self.mouse_areas: list[MouseArea] = []
        self.boxes: list[Rect] = []

    def mouse_area_at(self, x: int, y: int) -> MouseArea | None:
        return next(
            (mouse_area for mouse_area in reversed(self.mouse_areas) if contains(mouse_area.area, x, y)), None
        )

    def centred(self, width: int, height: int) -> Rect:
        """A rectangle of at most this size, in the middle of the space above the status line.

        A longer status moves it up, or shortens it, only as far as it must.
        """
        width, height = min(width, self.width), min(height, self.bottom)
        top = min((self.height - 1 - height) // 2 if height < self.bottom else 0, self.bottom - height)
        return Rect((self.width - width) // 2, top, width, height)

    def box(self, area: Rect, title: str = "", style: str = DIM) -> Rect:
        """Clear `area` and frame it. Returns the room inside, less a column of padding each side."""
        x, y, width, height = area
        rule, gap = "─" * (width - 2), " " * (width - 2)
        self.put(x, y, f"╭{rule}╮", style)
        self.put(x, y + 1, [(style, "│"), ("", gap), (style, "│\n")] * (height - 2))
        self.put(x, y + height - 1, f"╰{rule}╯", style)
        if title:
            self.put(x + 2, y, f" {clip(title, width - TITLE_MARGINS)} ", BOLD)
        self.boxes.append(area)
        self.mouse_areas.append(MouseArea(area, lambda *_: None))  # what lies under the box takes no clicks
        return Rect(x + 2, y + 1, max(1, width - 4), max(0, height - 2))

    def lines(self, area: Rect, lines: Sequence[Line]) -> Rect:
        """Write as many lines as fit at the top of `area`, and return the room below them."""
        shown = lines[: max(0, area.height)]
        for offset, line in enumerate(shown):
            self.put(area.x, area.y + offset, line)
        return below(area, len(shown))

    def paragraph(self, area: Rect, text: Text, style: str = "") -> Rect:
        return self.lines(area, wrap(text, area.width, style))

    def buttons(self, area: Rect, buttons: Sequence[Button]) -> Rect:
        """Flow the key help along the bottom of `area`, and return the room above it."""
        if self.is_fitted:
            self.key_bar = buttons
            return area
        places, x, row = [], 0, 0
        for button in buttons:
            button = button._replace(key=with_alt_keys(button.key)) if self._in_browser else button
            width = len(cells(f"{button.key} {button.label}"))
            if x and x + width > area.width:
                x, row = 0, row + 1
            if row < area.height:
                places.append((x, row, width, button))
            x += width + 2
        rows = places[-1][1] + 1 if places else 0
        for x, row, width, button in places:
            place = Rect(area.x + x, area.y + area.height - rows + row, width, 1)
            label = clip(f" {button.label}", area.width - len(button.key))
            self.put(place.x, place.y, [(ACCENT, button.key), (DIM, label)])
            if button.action:
                self.mouse_areas.append(clickable(place, button.action))
        return area._replace(height=area.height - rows)


def with_alt_keys(text: str) -> str:
    """Browsers keep Ctrl-T, Ctrl-N and Ctrl-W, so the web page sends those for Alt-T, Alt-N and Alt-W."""
    return BROWSERS_KEYS.sub(r"Alt-\1", text)


def key_help(purpose: str, *keys: tuple[str, str]) -> Text:
    """A screen's help: what it is for, and then each key with what it does."""
    rows = [part for name, meaning in keys for part in ((ACCENT, f"{name:<15}"), ("", f" {meaning}\n"))]
    return [("", f"{purpose}\n\n" if purpose else ""), *rows]


def below(area: Rect, rows: int) -> Rect:
    return Rect(area.x, area.y + rows, area.width, max(0, area.height - rows))


def clip(text: str, width: int) -> str:
    """One line of at most `width` columns."""
    filled = cells(text[: 4 * width + 1])
    if len(filled) <= width:
        return "".join(filled)
    cut = max(0, width - 1)
    return "".join(filled[: cut if filled[cut] else cut - 1]) + "…" * (width > 0)


def wrap(text: Text, width: int, style: str = "") -> Sequence[Line]:
    parts = tuple((f"{style} {own}".strip(), part[:LONGEST_TEXT]) for own, part in fragments(text))
    return _wrapped(parts, max(2, width))


@lru_cache(maxsize=128)
def _wrapped(parts: tuple[tuple[str, str], ...], width: int) -> Sequence[Line]:
    lines: list[list[tuple[str, str]]] = [[]]
    used = 0
    for style, part in parts:
        for word in re.findall(r"\n| +|[^ \n]+", part):
            filled = cells(word)
            if word == "\n" or (used and used + len(filled) > width):
                lines.append([])
                used = 0
                if word.isspace():
                    continue
            while len(filled) > width:
                cut = width if filled[width] else width - 1
                lines[-1].append((style, "".join(filled[:cut])))
                lines.append([])
                filled = filled[cut:]
            lines[-1].append((style, "".join(filled)))
            used += len(filled)
    return lines if lines[-1] else lines[:-1]
