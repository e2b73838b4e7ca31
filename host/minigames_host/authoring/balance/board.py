"""A game's own board, as its view draws it: the picture, and where each cell is."""

from collections import defaultdict
from collections.abc import Sequence

from attrs import frozen

from minigames import Canvas, Rect, Scene
from minigames.contract import check_frame
from minigames.rules.simultaneous import build_view
from minigames.views.canvas import measure

from .variants import Variant

ROOM = (38, 21)
"""Two boards of this size fit side by side in a terminal."""
SAMPLE_GAMES, SAMPLE_POSITIONS = 4, 8
FIXED_SHARE = 0.8
"""A view has a board if this share of its targets never move. Cards in a hand do move."""


@frozen
class Board:
    picture: Sequence[Sequence[str]]
    """The start, as rows of character cells."""
    cells: dict[str, Rect]


def board_of(variant: Variant) -> Board | None:
    """Several positions are drawn, since a view may give targets only for what can be picked. Raises Fault."""
    areas: defaultdict[str, set[Rect]] = defaultdict(set)
    pictures = []
    for game in variant.equals[:SAMPLE_GAMES]:
        match = variant.match(game.trial.seed)
        match.replay(game.moves)
        with variant.installed.plugin.guard("its view"):
            view = build_view(match.game.view, match.rules)
            for position in match.positions[: -1 : max(1, len(game.moves) // SAMPLE_POSITIONS)]:
                state = match.rules.observe(position.state, 0)
                frame = view.draw(Scene(state=state, seat=0, size=ROOM, color=False, coordinates=True))
                check_frame(frame)
                pictures.append(frame.text)
                for step, area in frame.targets.items():
                    areas[step].add(area)
    cells = {step: min(own) for step, own in areas.items() if len(own) == 1}
    # Where two steps take turns at one place, as cards do, that place is no cell.
    if len(cells) < 2 or len(set(cells.values())) < FIXED_SHARE * len(areas):
        return None
    width, height = measure(pictures[0])
    canvas = Canvas(
        max(width, *(area.x + area.width for area in cells.values())),
        max(height, *(area.y + area.height for area in cells.values())),
    )
    canvas.put(0, 0, pictures[0])
    return Board([[cell for _, cell in row] for row in canvas], cells)
