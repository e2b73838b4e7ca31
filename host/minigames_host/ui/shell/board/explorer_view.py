"""The explorer's moves, in the analysis board's panel."""

from collections.abc import Callable
from functools import partial

from minigames import Rect

from ....library.explorer import Exploration, Explorer
from ....play.match import Match
from ...text.explorer import explorer_heading, result_bar, result_counts, result_names
from ...text.tables import aligned
from ..page import ACCENT, BOLD, DIM, WARNING, Page, below, clickable, clip

NARROWEST_BAR = 6


def draw_explorer(
    page: Page,
    room: Rect,
    match: Match,
    explorer: Explorer,
    found: Exploration | str,
    play: Callable[[str], object],
) -> Rect:
    """Returns the room that is left. It takes the same rows in every position, so that nothing jumps."""
    height = max(4, room.height * 2 // 3)
    rest, room = below(room, height), room._replace(height=min(height, room.height))
    if isinstance(found, str):
        page.paragraph(room, found, WARNING)
        return rest
    room = page.lines(room, [[(BOLD, clip(explorer_heading(explorer, found), room.width))]])
    if not found.moves:
        page.paragraph(room, explorer.advice, DIM)
        return rest
    moves = found.moves[: max(1, room.height - 1 - (len(found.moves) >= room.height))]
    rows = [
        [clip(one.notation, 12), *(str(count) for count in (one.results.games, *result_counts(one.results)))]
        for one in moves
    ]
    heading, *lines = aligned([["", "Games", *result_names(match)], *rows], left={0}, gap=" ")
    if len(heading) > room.width:
        heading, *lines = aligned(
            [["", "#", *(name[:1] for name in result_names(match))], *rows], left={0}, gap=" "
        )
    room = page.lines(room, [[(DIM, clip(heading, room.width))]])
    bar = room.width - len(heading) - 1
    for one, line in list(zip(moves, lines, strict=True))[: room.height]:
        shades = f" {result_bar(one.results, bar)}" if bar >= NARROWEST_BAR else ""
        page.mouse_areas.append(clickable(room._replace(height=1), partial(play, one.move)))
        room = page.lines(room, [[("", clip(line, room.width)), (ACCENT, shades)]])
    if more := len(found.moves) - len(moves):
        page.lines(room, [[(DIM, clip(f"and {more} more", room.width))]])
    return rest
