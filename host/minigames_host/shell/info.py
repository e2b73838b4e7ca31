"""What stands around the board during play: the Info panel, the game-over panel and the status line."""

from collections.abc import Callable
from functools import partial

from minigames import Frame, Rect, Text

from ..wording import advice, headline, payout, player, sentence, verdict
from ..words import COMMANDS
from .entry import MoveEntry
from .guide import game_keys
from .menu import Menu
from .page import ACCENT, BOLD, DIM, WARNING, Button, Page, below
from .panel import draw_moves, draw_seats, draw_section
from .table import Table


def draw_info(
    page: Page, area: Rect, table: Table, entry: MoveEntry, frame: Frame, press: Callable[[str], None]
) -> None:
    match, room = table.match, page.box(area, "Info")
    if room.height >= 12:
        room = page.buttons(room, _buttons(table, entry, frame, press))
    room = draw_seats(page, room, match, match.turn, table.thought.spinner if match.opponent else "")
    if table.stake:
        room = page.paragraph(room, f"★ +{table.stake} prestige for a win", DIM)
    if entry.menu.items:
        most = max(4, room.height // 2) if frame.panel or not entry.in_menu else room.height - 2
        listed = below(room, 1)._replace(height=min(len(entry.menu.items), most, room.height - 1))
        entry.menu.draw(page, listed, focused=entry.in_menu)
        room = below(room, listed.height + 1)
    room = draw_section(page, room, frame.panel)
    room = room._replace(height=room.height - 1)
    room = draw_moves(page, room, entry.board.display, len(match.moves), entry.seat, max(4, room.height // 2))
    draw_section(page, room, (match.rules.help or match.game.help).split("\n\n")[0], DIM, whole=True)


def draw_ending(page: Page, area: Rect, table: Table, entry: MoveEntry, frame: Frame, menu: Menu) -> None:
    match, room = table.match, page.box(area, "Game over", ACCENT)
    assert match.outcome
    above = max(2, room.height - len(menu.items))
    menu.draw(page, below(room, above))
    room = page.paragraph(room._replace(height=max(2, above - 1)), headline(match), ACCENT)
    room = page.paragraph(room, sentence(match.outcome.reason))
    room = draw_section(page, room, payout(table.session), WARNING)
    room = draw_seats(page, below(room, 1), match, None)
    room = draw_section(page, room, frame.panel, whole=True)
    draw_moves(page, room, entry.board.display, len(match.moves), entry.seat, room.height)


def status(table: Table, entry: MoveEntry, frame: Frame, *, roomy: bool, touched: bool) -> Text:
    match = table.match
    if entry.text is not None:
        words = f"  or {', '.join(COMMANDS[:4])}" if roomy else ""
        return [(ACCENT, "Move: "), (BOLD, entry.text), ("reverse", " "), (DIM, words)]
    if match.turn is None:
        return [(BOLD, verdict(match))]
    if table.hint:
        return [(ACCENT, f"Hint: {advice(match, len(match.moves), table.hint)}")]
    if match.position.timer and table.clock.paused:
        return [(WARNING, "Paused."), ("", " Press Space to play.")]
    name = player(match, match.turn)
    if table.stuck:
        return [(WARNING, f"{name} has not moved."), ("", " Enter asks again; Esc leaves the game, kept.")]
    if table.thought.busy:
        doing = f"{name} is thinking" if match.opponent else "Looking for a hint"
        return [(ACCENT, table.thought.spinner), ("", f" {doing}")]
    turn = "Your move." if len(match.header.people) == 1 else f"{match.rules.seats[match.turn]} to move."
    if not roomy:
        return [(BOLD, turn), (DIM, " ? help")]
    # The computer's reason is news until the player starts on a move, and then the game's prompt matters more.
    reason = _last_reason(table)
    return [(BOLD, turn), ("", f" {frame.prompt or reason if touched else reason or frame.prompt}")]


def _last_reason(table: Table) -> str:
    match, ply = table.match, len(table.match.moves) - 1
    if ply != match.explicable_ply or ply not in table.reasons:
        return ""
    return f"{player(match, match.mover(ply))} played {advice(match, ply, table.reasons[ply])}"


def _buttons(table: Table, entry: MoveEntry, frame: Frame, press: Callable[[str], None]) -> list[Button]:
    match, timed = table.match, table.match.position.timer is not None
    keys = [
        *((name, shown, label, name != "right-click") for name, shown, label in game_keys(frame)),
        ("space", "Space", "pause", timed),
        ("", "Arrows", "move", not timed),
        ("enter", "Enter", "pick", not timed),
        ("tab", "Tab", "menu", bool(entry.menu.items) and entry.on_board),
        ("c-z", "^Z", "undo", True),
        ("c-y", "^Y", "redo", match.can_redo),
        ("!", "!", "hint", match.entry.coach is not None),
        ("c-e", "^E", "why", match.explicable_ply is not None),
        ("escape", "Esc", "back" if entry.picker.picked else "forfeit", True),
        ("?", "?", "help", True),
    ]
    return [Button(shown, label, partial(press, name)) for name, shown, label, applies in keys if applies]
