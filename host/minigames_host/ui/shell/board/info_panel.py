"""The panel beside the board during play, and after the game."""

from collections.abc import Callable
from functools import partial

from minigames import Frame, Rect

from ....play.controller import Controller
from ....play.pauses import Pause
from ...text.clocks import clock_texts, is_low
from ...text.messages import headline, place_notes, reason_text
from ...views.guarded_view import GuardedView
from ..page import ACCENT, DIM, WARNING, Button, Page, below
from ..widgets.buttons import key_buttons
from ..widgets.menu import Menu
from .help_text import game_keys
from .move_entry import MoveEntry
from .panel import draw_moves, draw_scores, draw_seats, draw_section
from .table import Table

LEAST_MOVE_ROWS = 5
"""During play, the score table leaves this many rows for the move list."""
TURNS_WITH_HELP = 3
"""The panel explains the game until each seat has made about this many moves."""
ROOMY_PANEL = 12
"""A panel with fewer rows than this has no buttons, and puts the menu of steps first."""


def draw_info(
    page: Page,
    area: Rect,
    controller: Controller,
    entry: MoveEntry,
    frame: Frame,
    *,
    spinner: str,
    terms: str,
    stake: int,
    introduction: str,
    press: Callable[[str], None],
    table: Table | None,
) -> None:
    match, room = controller.match, page.box(area, "Info")
    if room.height >= ROOMY_PANEL or page.is_fitted:
        room = page.buttons(room, _buttons(controller, entry, frame, press))
    if entry.menu.items and room.height < ROOMY_PANEL:  # a move may need the menu
        terms, stake, introduction = "", 0, ""
    elif table:
        room = table.draw(page, room)
    notes = {match.mover(): spinner} if match.opponent else {}
    room = draw_seats(page, room, match, match.turn, notes | _table_notes(table), _clocks(controller))
    if terms:
        room = page.paragraph(room, terms, DIM)
    if stake:
        room = page.paragraph(room, f"★ +{stake} prestige for a win", DIM)
    room = draw_section(page, room, introduction)
    if entry.menu.items:
        most = max(4, room.height // 2) if frame.panel or not entry.in_menu else room.height - 2
        listed = below(room, 1)._replace(height=min(len(entry.menu.items), most, room.height - 1))
        entry.menu.draw(page, listed, focused=entry.in_menu)
        room = below(room, listed.height + 1)
    room = draw_section(page, room, frame.panel)
    room = room._replace(height=room.height - 1)
    room = draw_scores(page, room, match, len(match.moves), room.height - LEAST_MOVE_ROWS)
    room = draw_moves(page, room, entry.board.view, len(match.moves), entry.seat, max(4, room.height // 2))
    if len(match.moves) < TURNS_WITH_HELP * len(match.rules.seats):
        draw_section(page, room, (match.rules.help or match.game.help).split("\n\n")[0], DIM, whole=True)


def draw_trick(
    page: Page,
    area: Rect,
    controller: Controller,
    view: GuardedView,
    frame: Frame,
    ply: int,
    seat: int | None,
) -> None:
    """The panel in a brief pause. It has none of the keys or the menu, which belong to the next position."""
    room = draw_seats(page, page.box(area, "Info"), controller.match, None, None, _clocks(controller))
    room = draw_section(page, room, frame.panel)
    draw_moves(page, room, view, ply, seat, room.height)


def draw_deal(page: Page, area: Rect, controller: Controller, pause: Pause) -> None:
    """The panel in the pause after a deal."""
    room = page.paragraph(page.box(area, "Scores", ACCENT), pause.end.text, ACCENT)
    draw_scores(page, room, controller.match, pause.ply, room.height)


def draw_ending(
    page: Page,
    area: Rect,
    controller: Controller,
    entry: MoveEntry,
    frame: Frame,
    menu: Menu,
    progress: str,
    table: Table | None,
) -> None:
    match, room = controller.match, page.box(area, "Game over", ACCENT)
    assert match.outcome
    if page.is_fitted:
        page.buttons(room, key_buttons(entry.board.shell.key, {"c-t": "talk" if table else "", "?": "help"}))
    above = max(2, room.height - len(menu.items))
    menu.draw(page, below(room, above))
    room = room._replace(height=max(2, above - 1))
    room = page.paragraph(table.draw(page, room) if table else room, headline(match), ACCENT)
    room = page.paragraph(room, reason_text(match))
    room = draw_section(page, room, progress, WARNING)
    notes = _table_notes(table) | place_notes(match)
    room = draw_seats(page, below(room, 1), match, None, notes, _clocks(controller))
    room = draw_scores(page, room, match, len(match.moves), room.height)
    room = draw_section(page, room, frame.panel, whole=True)
    draw_moves(page, room, entry.board.view, len(match.moves), entry.seat, room.height)


def _table_notes(table: Table | None) -> dict[int, str]:
    return table.notes() if table else {}


def _clocks(controller: Controller) -> list[tuple[str, str]]:
    """Each seat's clock with its style. The running one is reversed, and a low one is marked without colour too."""
    clocks = []
    for seat, text in enumerate(clock_texts(controller)):
        low = is_low(controller, seat)
        style = f"{WARNING if low else 'bold'} {'reverse' if seat == controller.match.turn else ''}"
        clocks.append((style, f"{'!' if low else ' '}{text} "))
    return clocks


def _buttons(
    controller: Controller, entry: MoveEntry, frame: Frame, press: Callable[[str], None]
) -> list[Button]:
    match, timed = controller.match, controller.match.position.timer is not None
    playing = bool(match.own_seats)
    picks = (
        not timed
        and (playing or match.is_local)
        and bool(frame.targets or entry.menu.items or not frame.keys)
    )
    keys = [
        *((name, shown, label, name != "right-click") for name, shown, label in game_keys(frame)),
        ("space", "Space", "pause", timed),
        ("", "Arrows", "move", picks),
        ("enter", "Enter", "pick", picks),
        ("tab", "Tab", "menu", bool(entry.menu.items) and entry.on_board),
        ("c-t", "^T", "talk", match.header.shared),
        (
            "c-z",
            "^Z",
            "undo" if match.is_local else "takeback",
            playing and not match.header.is_in_tournament,
        ),
        ("c-y", "^Y", "redo", match.can_redo),
        ("!", "!", "hint", playing and match.is_local and match.installed.coach is not None),
        ("c-e", "^E", "why", match.explicable_ply is not None or controller.hint is not None),
        ("c-o", "^O", "draw", playing and len(match.rules.seats) > 1),
        ("c-r", "^R", "resign", playing),
        ("c-f", "^F", "flip", len(match.rules.seats) > 1 and bool(frame.targets)),
        ("escape", "Esc", "back" if entry.picker.picked else "leave", True),
        ("c-t", "^T", "inspect", entry.board.shell.developing),
        ("?", "?", "help", True),
    ]
    return [Button(shown, label, partial(press, name)) for name, shown, label, applies in keys if applies]
