"""The parts of the Info panel that every screen with a board shares."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from minigames import Rect, Text
from minigames.views.canvas import cells, fragments

from ....play.match import Match
from ....play.score_sheet import MoveRow, move_rows
from ...text.messages import player_name
from ...text.rounds import score_table
from ...views.guarded_view import GuardedView
from ..page import ACCENT, BOLD, DIM, Line, Page, below, clip, wrap

GUTTER = 5
"""The width of a row's number in the move list."""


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
    """A paragraph after a blank line, if it has anything to say. With `whole`, only if all of it fits.

    Otherwise a text that is too long ends at one of its own line breaks if it can, and not in mid-sentence.
    """
    lines = wrap(text, room.width, style)
    if len(lines) >= room.height and not whole:
        own_lines = "".join(part for _, part in fragments(text)).split("\n")
        ends = accumulate(max(1, len(wrap(line, room.width))) for line in own_lines)
        lines = lines[: max((end for end in ends if end < room.height), default=room.height)]
    return page.lines(below(room, 1), lines) if lines and not (whole and len(lines) >= room.height) else room


def draw_scores(page: Page, room: Rect, match: Match, ply: int, most: int) -> Rect:
    """The score table of the deals up to `ply`, in at most `most` rows. It needs two, for the names and the totals."""
    rows = min(most, room.height - 1)
    if rows < 2 or not (table := score_table(match, ply, room.width, rows)):
        return room
    styles = [DIM, *[""] * (len(table) - 2), BOLD]
    lines = [[(style, clip(row, room.width))] for style, row in zip(styles, table, strict=True)]
    return page.lines(below(room, 1), lines)


def draw_moves(page: Page, room: Rect, view: GuardedView, ply: int, seat: int | None, most: int) -> Rect:
    """The last rows of the move list, up to `ply`."""
    match, rows = view.match, min(most, room.height - 1)
    if rows < 1 or not ply or match.positions[0].timer:
        return room
    lines: list[Line] = []
    for number, row in list(enumerate(move_rows(match, ply), match.first_move_number))[-rows:]:
        for at, line in enumerate(_row_lines(match, row, seat, room.width - GUTTER)):
            lines.append([(DIM, " " * GUTTER if at else f"{number:>3}. "), *line])
    return page.lines(below(room, 1), lines[-rows:])


def _row_lines(match: Match, row: MoveRow, seat: int | None, width: int) -> list[Line]:
    """A column for each seat, with a trick's lead underlined. Moves too long for that each begin a line."""
    described = match.described()
    moves = {
        mover: (
            "underline" if row.is_trick and mover == match.mover(row.plies[0]) else "",
            ", ".join(described[ply] if match.may_see_move(ply, seat) else "?" for ply in turn),
        )
        for mover, turn in groupby(row.plies, match.mover)
    }
    column = min(12, width // len(match.rules.seats))
    line: list[tuple[str, str]] = []
    for mover in range(max(moves) + 1):
        style, text = moves.get(mover, ("", "…"))
        line += [(style, text), ("", " " * max(1, column - len(cells(text))))]
    if sum(len(cells(text)) for _, text in line[:-1]) <= width:
        return [line[:-1]]
    return [part for style, text in moves.values() for part in wrap(text, width, style)]
