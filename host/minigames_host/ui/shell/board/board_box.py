"""A game's board on the page: its box beside the panel, scrolling, and marks over its targets."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import ascii_uppercase
from typing import Any, NamedTuple

from minigames import Canvas, Frame, Rect
from minigames.views.canvas import measure

from ....play.match import Match
from ...views.guarded_view import GuardedView
from ...views.round_end import view_of_round_end
from ..app import Shell
from ..page import ACCENT, NARROW, MouseArea, Page

PANEL = 32
WIDEST_PANEL = 46
LOWEST_PANEL, TALLEST_PANEL = 10, 24
"""The rows of a panel that stands under the board."""
STATUS_ROWS = 2
"""The rows that are kept for the status under such a panel. On a narrow page it often wraps."""
FINGER_REACH = 3
"""On a phone, a tap within this many columns of one target counts as on it."""
FITTED_ROOM = (46, 21)
"""On a phone a game is drawn as in an 80×24 terminal, and the font is then sized to it."""
USUAL_HEIGHT = 23
# Backgrounds on which pieces of every colour stay legible.
MARK, REPLY_MARK, PREMOVE_MARK = "bg:#af5fd7", "bg:#af8700", "bg:#008787"
THREAT_MARK = "bg:#d75f5f"
LINE_NUMBERS = "123456789" + ascii_uppercase
"""These give the order of a line's moves on the board. Each is one character, to fit the smallest cell."""
EMPTY_LOOKS = frozenset(" ·.+-|" + "".join(map(chr, range(0x2500, 0x2580))))
"""Blanks, dots and the lines of a grid. A mark's number may replace these, and nothing else."""


class Mark(NamedTuple):
    label: str
    style: str


class Layout(NamedTuple):
    board: Rect
    panel: Rect | None
    """None where the terminal has no room for it."""


def lit(steps: Sequence[str], style: str = MARK) -> dict[str, Mark]:
    return dict.fromkeys(steps, Mark("", style))


def marks_of(frame: Frame, line: Sequence[tuple[str, ...]]) -> dict[str, Mark]:
    """A lone move lights up each of its steps. A longer line numbers the last step of each move."""
    marks: dict[str, Mark] = {}
    for ply, (number, steps) in enumerate(zip(LINE_NUMBERS, line, strict=False)):
        shown = [step for step in steps if step in frame.targets]
        if len(line) == 1:
            marks = lit(shown)
        elif shown:
            marks.setdefault(shown[-1], Mark(number, REPLY_MARK if ply % 2 else MARK))
    return marks


class BoardBox:
    def __init__(self, shell: Shell, match: Match) -> None:
        self.shell = shell
        prestige = shell.store.player.prestige()
        self.skins = [pair for pair in shell.registry.skins(match.game) if pair[0].min_prestige <= prestige]
        preset = match.installed.preset
        # A preset that has its own skin also has its own stored choice of skin.
        self._preference = f"skin {match.game.progress_key}" + (
            f" {preset.id}" if preset and preset.skin else ""
        )
        chosen = shell.store.player.preference(self._preference)
        if chosen is None and preset:
            chosen = preset.skin
        if shell.skin and any(skin.id == shell.skin[0].id for skin, _ in self.skins):
            chosen = shell.skin[0].id
        self.skin = next((pair for pair in self.skins if pair[0].id == chosen), None)
        self.view = GuardedView(match, self.skin)
        self._scroll = (0, 0)
        self._extent = (0, 0)
        self._extent_for = (0, 0)
        self._drawn: tuple[Frame, Canvas] | None = None
        self._marked: tuple[Frame, Mapping[str, Mark], Canvas] | None = None

    @property
    def match(self) -> Match:
        return self.view.match

    def next_skin(self) -> None:
        self.shell.skin = None
        cycle = [None, *self.skins]
        self.skin = cycle[(cycle.index(self.skin) + 1) % len(cycle)]
        flipped, self.view = self.view.flip_method, GuardedView(self.match, self.skin)
        self.view.flip_method = flipped
        self._extent = (0, 0)
        self.shell.store.player.set_preference(self._preference, self.skin[0].id if self.skin else "")
        title = self.skin[0].title if self.skin else "standard"
        self.shell.notice = f"Skin: {title}" if self.skins else "There are no skins."

    def frame(
        self,
        ply: int,
        seat: int | None,
        size: tuple[int, int],
        *,
        coordinates: bool = False,
        paused: bool = False,
        **fields: Any,
    ) -> Frame:
        """With `paused`, a round that has just ended is drawn as in the pause after it."""
        shell, view = self.shell, view_of_round_end(self.view, ply) if paused else self.view
        looks = {"color": shell.color, "ascii": shell.ascii, "coordinates": shell.coordinates or coordinates}
        return view.draw(view.scene(ply, seat, size=size, **looks, **fields))

    def room(self, page: Page) -> tuple[int, int]:
        """The most that a frame can fill."""
        if page.is_fitted:
            return FITTED_ROOM
        return page.width - 2 - (0 if page.width < NARROW else PANEL), page.height - 3

    def layout(self, page: Page, frame: Frame) -> Layout:
        """The boxes fit the board, but never shrink while the terminal's size stays the same."""
        room, canvas = self.room(page), self._canvas(frame)
        widest, tallest = self._extent if self._extent_for == room else (0, 0)
        self._extent, self._extent_for = (max(widest, canvas.width), max(tallest, canvas.height)), room
        height = max(self._extent[1] + 2, USUAL_HEIGHT)
        if page.width < NARROW:
            return self._narrow_layout(page, height)
        width = min(room[0], max(self._extent[0] + 4, 36)) + 2
        area = page.centred(width + WIDEST_PANEL, height)
        return Layout(
            area._replace(width=width), Rect(area.x + width, area.y, area.width - width, area.height)
        )

    def _narrow_layout(self, page: Page, height: int) -> Layout:
        """The panel goes under the board, if the page is tall enough."""
        width, top = self._extent[0] + 2, self._extent[1] + 2
        if page.is_fitted:
            page.board_needs = width, top + LOWEST_PANEL + STATUS_ROWS
        spare = min(page.height - top - STATUS_ROWS, TALLEST_PANEL)
        if spare < LOWEST_PANEL:
            return Layout(page.centred(page.width, height), None)
        return Layout(Rect(0, 0, page.width, top), Rect(0, top, page.width, min(spare, page.bottom - top)))

    def draw(
        self,
        page: Page,
        area: Rect,
        frame: Frame,
        title: str,
        *,
        follow: str | None = None,
        marks: Mapping[str, Mark] | None = None,
        point: Callable[[str, str], object] | None = None,
    ) -> None:
        """Draw the frame in a box, scrolled to the step `follow`. `point` gets a step and the mouse's gesture."""
        page.box(area, title)
        canvas, inner = self._canvas(frame), Rect(area.x + 1, area.y + 1, area.width - 2, area.height - 2)
        width, height = min(canvas.width, inner.width), min(canvas.height, inner.height)
        left, top = self._scroll
        if target := frame.targets.get(follow or ""):
            left = min(max(left, target.x + target.width + 2 - width), target.x - 3)
            top = min(max(top, target.y + target.height + 1 - height), target.y - 1)
        left, top = self._scroll = (
            max(0, min(left, canvas.width - width)),
            max(0, min(top, canvas.height - height)),
        )
        # The rows that a long status takes from the box are counted, so that the board does not jump.
        spare, taken = inner.height - height, page.height - 1 - page.bottom
        above = (spare + (taken if area.y + area.height == page.bottom else 0)) // 2
        x, y = inner.x + (inner.width - width) // 2, inner.y + min(above, spare)
        if marks:
            if not self._marked or self._marked[0] is not frame or self._marked[1] != marks:
                self._marked = (
                    frame,
                    marks,
                    _canvas_with_marks(frame, marks, "" if self.shell.color else "reverse"),
                )
            canvas = self._marked[2]
        page.paste(x, y, canvas, Rect(left, top, width, height))

        middle_x, middle_y = area.x + area.width * 2 // 3, area.y + area.height // 2
        for hidden, place, arrow in (
            (left, (area.x, middle_y), "◂"),
            (canvas.width - width - left, (area.x + area.width - 1, middle_y), "▸"),
            (top, (middle_x, area.y), "▲"),
            (canvas.height - height - top, (middle_x, area.y + area.height - 1), "▼"),
        ):
            if hidden:
                page.put(*place, arrow, ACCENT)
        if point:
            reach = FINGER_REACH if page.is_fitted else 0
            pointed = partial(_point_at_target, frame, left - x, top - y, reach, point)
            page.mouse_areas.append(MouseArea(Rect(x, y, width, height), pointed))

    def _canvas(self, frame: Frame) -> Canvas:
        if not self._drawn or self._drawn[0] is not frame:
            self._drawn = frame, _canvas_with_marks(frame, {}, "")
        return self._drawn[1]


def _point_at_target(
    frame: Frame,
    left: int,
    top: int,
    reach: int,
    point: Callable[[str, str], object],
    x: int,
    y: int,
    gesture: str,
) -> None:
    distances = {step: _distance(target, x + left, y + top) for step, target in frame.targets.items()}
    least = min(distances.values(), default=reach + 1)
    nearest = [step for step, distance in distances.items() if distance == least]
    if least == 0 or (least <= reach and len(nearest) == 1):
        point(nearest[0], gesture)


def _distance(area: Rect, x: int, y: int) -> int:
    """In columns. A row counts as two."""
    across = max(area.x - x, 0, x - area.x - area.width + 1)
    down = max(area.y - y, 0, y - area.y - area.height + 1)
    return across + 2 * down


def _canvas_with_marks(frame: Frame, marks: Mapping[str, Mark], emphasis: str) -> Canvas:
    canvas = Canvas(*measure(frame.text))
    canvas.put(0, 0, frame.text)
    for step, mark in marks.items():
        if target := frame.targets.get(step):
            middle = Rect(target.x + (target.width - 1) // 2, target.y + (target.height - 1) // 2)
            row = middle if target.width == 2 else Rect(target.x, middle.y, target.width)
            canvas.restyle(row, f"{mark.style} {emphasis}")
            if mark.label and (place := _free_cell(canvas, target, middle)):
                canvas.put(*place, mark.label, f"{mark.style} {emphasis} fg:#ffffff bold")
    return canvas


def _free_cell(canvas: Canvas, target: Rect, middle: Rect) -> tuple[int, int] | None:
    """The cell of a target nearest to its middle that shows no piece."""
    rows = list(canvas)
    free = [
        (x, y)
        for y in range(target.y, min(target.y + target.height, canvas.height))
        for x in range(target.x, min(target.x + target.width, canvas.width))
        if rows[y][x][1] in EMPTY_LOOKS
    ]
    return min(free, key=lambda cell: (abs(cell[1] - middle.y), abs(cell[0] - middle.x)), default=None)
