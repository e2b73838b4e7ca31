"""The home screen's row of games, each with a small picture of its board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from minigames import Canvas, Rect, Text
from minigames.views.canvas import measure

from ..page import ACCENT, BOLD, DIM, SELECTED, Action, Page, clickable, clip

PICTURE_WIDTH, PICTURE_HEIGHT = 16, 5
CARD_WIDTH, CARD_HEIGHT = PICTURE_WIDTH + 4, PICTURE_HEIGHT + 4


class Card(NamedTuple):
    title: str
    picture: Text
    caption: str
    action: Action


def draw_cards(
    page: Page, area: Rect, cards: Sequence[Card], chosen: int | None, hover: Callable[[int], object]
) -> None:
    for place, card in enumerate(cards):
        left, right = (area.x + area.width * edge // len(cards) for edge in (place, place + 1))
        box, is_chosen = Rect(left, area.y, right - left, CARD_HEIGHT), place == chosen
        page.box(box, style=ACCENT if is_chosen else DIM)
        inner = Rect(box.x + 1, box.y + 1, box.width - 2, PICTURE_HEIGHT)
        _put_centred(page, inner._replace(height=1), card.title, SELECTED if is_chosen else BOLD)
        draw_picture(page, inner._replace(y=inner.y + 1), card.picture)
        _put_centred(page, inner._replace(y=inner.y + PICTURE_HEIGHT + 1, height=1), card.caption, DIM)
        page.mouse_areas.append(clickable(box, card.action, partial(hover, place)))


def draw_picture(page: Page, area: Rect, picture: Text) -> None:
    """In the middle of `area`. A picture that is too large shows its own middle."""
    canvas = Canvas(*measure(picture))
    canvas.put(0, 0, picture)
    width, height = min(canvas.width, area.width), min(canvas.height, area.height)
    shown = Rect((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
    page.paste(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, canvas, shown)


def _put_centred(page: Page, row: Rect, text: str, style: str) -> None:
    text = clip(text, row.width)
    page.put(row.x + (row.width - measure(text)[0]) // 2, row.y, text, style)
