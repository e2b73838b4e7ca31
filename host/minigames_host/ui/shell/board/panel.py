"""The parts of the Info panel that every screen with a board shares."""

from collections.abc import Mapping, Sequence

from minigames import Rect, Text
from minigames.views.canvas import cells

from ....play.match import Match
from ...text.messages import player_name
from ...views.guarded_view import GuardedView
from ..page import ACCENT, BOLD, DIM, Line, Page, below, clip, wrap


def draw_seats(
    page: Page,
    room: Rect,
    match: Match,
    turn: int | None,
    notes: Mapping[int, str] | None = None,
    clocks: Sequence[tuple[str, str]] = (),
) -> Rect:
    """Who plays each side, and who is to move. `notes` follow the names, and `clocks` stand at the right."""
    seats = match.rules.seats
    width = min(12, max(map(len, seats)))
    lines: list[Line] = []
    for seat, name in enumerate(seats):
        clock = clocks[seat] if clocks else ("", "")
        space = room.width - 2 - len(clock[1])
        text = f"{clip(name, width):<{width}}  {player_name(match, seat)} {(notes or {}).get(seat, '')}"
        text = clip(text.rstrip(), space)
        lead = [(ACCENT, "▸ "), (BOLD, text)] if seat == turn else [("", f"  {text}")]
        lines.append([*lead, ("", " " * (space - len(cells(text)))), clock])
    return page.lines(room, lines)


def draw_section(page: Page, room: Rect, text: Text, style: str = "", *, whole: bool = False) -> Rect:
    """A paragraph after a blank line, if it has anything to say. With `whole`, only if all of it fits."""
    lines = wrap(text, room.width, style)
    return page.lines(below(room, 1), lines) if lines and not (whole and len(lines) >= room.height) else room


def draw_moves(page: Page, room: Rect, view: GuardedView, ply: int, seat: int | None, most: int) -> Rect:
    """The last rows of the move list, up to `ply`."""
    match, rows = view.match, min(most, room.height - 1)
    if rows < 1 or not ply or match.positions[0].timer:
        return room
    described, seats = match.described(), len(match.rules.seats)
    column = min(12, (room.width - 5) // seats)
    lines: list[Line] = []
    for number, plies in list(enumerate(match.rounds(ply), match.first_move_number))[-rows:]:
        moves = {mover: described[at] if match.may_see_move(at, seat) else "?" for mover, at in plies.items()}
        text = "".join(f"{moves.get(mover, '…') + ' ':<{column}}" for mover in range(max(moves) + 1))
        lines.append([(DIM, f"{number:>3}. "), ("", clip(text.rstrip(), room.width - 5))])
    return page.lines(below(room, 1), lines)
