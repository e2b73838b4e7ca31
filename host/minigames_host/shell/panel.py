"""The parts of the Info panel that every screen with a board shares."""

from collections.abc import Sequence

from minigames import Rect, Text

from ..display import Display
from ..match import Match
from ..wording import player
from .page import ACCENT, BOLD, DIM, Line, Page, below, clip, wrap


def draw_seats(page: Page, room: Rect, match: Match, turn: int | None, note: str = "") -> Rect:
    """Who plays each side, and who is to move. `note` follows that one's name."""
    seats = match.rules.seats
    width = min(12, max(map(len, seats)))
    lines: list[Line] = []
    for seat, name in enumerate(seats):
        text = f"{clip(name, width):<{width}}  {player(match, seat)}"
        if seat == turn:
            lines.append([(ACCENT, "▸ "), (BOLD, clip(f"{text} {note}".rstrip(), room.width - 2))])
        else:
            lines.append([("", clip(f"  {text}", room.width))])
    return page.lines(room, lines)


def draw_section(page: Page, room: Rect, text: Text, style: str = "", *, whole: bool = False) -> Rect:
    """A paragraph after a blank line, if it has anything to say. With `whole`, only if all of it fits."""
    lines = wrap(text, room.width, style)
    return page.lines(below(room, 1), lines) if lines and not (whole and len(lines) >= room.height) else room


def draw_moves(page: Page, room: Rect, display: Display, ply: int, seat: int | None, most: int) -> Rect:
    """The last rows of the move list, up to `ply`. A row begins each time the first mover moves."""
    match = display.match
    rows = min(most, room.height - 1)
    if rows < 1 or not ply or match.positions[0].timer:
        return room
    described, first = match.described(), match.positions[0].turn
    rounds: list[list[str]] = []
    for index in range(ply):
        if match.positions[index].turn == first:
            rounds.append([])
        rounds[-1].append(described[index] if display.may_know(index, seat) else "?")
    column = min(12, (room.width - 5) // len(match.rules.seats))
    lines: Sequence[Line] = [
        [
            (DIM, f"{number:>3}. "),
            ("", clip("".join(f"{move + ' ':<{column}}" for move in moves).rstrip(), room.width - 5)),
        ]
        for number, moves in list(enumerate(rounds, 1))[-rows:]
    ]
    return page.lines(below(room, 1), lines)
