"""A hint in steps: the idea, then the piece or area, then the move."""

from collections.abc import Mapping
from typing import NamedTuple

from minigames import Chance, Decision, Rect, join_words

from ...play.match import Match
from ...worker.turn_seeds import turn_seed
from ..text.messages import move_with_reason
from .guarded_view import GuardedView

AREA, SHORTLIST = 6, 3
"""How many moves the middle step leaves open: on a board, and in a menu."""


class HintStep(NamedTuple):
    text: str
    marked: tuple[str, ...] = ()
    """The steps of moves to light up."""


def hint_steps(view: GuardedView, hint: Decision) -> list[HintStep]:
    """The middle step is left out where it would give the move away."""
    match, ply = view.match, len(view.match.moves)
    route = view.steps_of(ply, hint.move)
    middle = _narrowed(view, hint.move, route) if route else None
    last = HintStep(move_with_reason(match, ply, hint), route)
    return [HintStep(hint.idea or _plain_idea(match, hint.score)), *([middle] if middle else []), last]


def _plain_idea(match: Match, score: float | None) -> str:
    even = 1 / max(2, len(match.teams))
    if len(match.position.legal) == 1 and not match.rules.unlisted_moves:
        return "You have only one move."
    if len(match.teams) == 1:  # there is nobody to be ahead of, behind or level with
        return "The coach has found a promising move."
    if score is None:
        return "The coach has found a move."
    if score in (0, 1):
        return "You can force a win." if score else "You cannot stop a loss, but you can hold out."
    if score > 1.2 * even:
        return "The right move keeps you ahead."
    if score < 0.8 * even:
        return "You are behind, so look for the best defence."
    return "The right move keeps it level."


def _narrowed(view: GuardedView, move: str, route: tuple[str, ...]) -> HintStep | None:
    match, ply = view.match, len(view.match.moves)
    frame = view.draw(view.scene(ply, match.turn))
    if len(route) > 1:
        return HintStep(f"Begin with {frame.labels.get(route[0], route[0])}.", route[:1])
    firsts = list(dict.fromkeys(steps[0] for steps in view.routes(ply)))
    chance, [step] = Chance(turn_seed(match.header.seed, ply)), route
    on_board = [first for first in firsts if first in frame.targets]
    if step in on_board:
        count = min(AREA, (len(on_board) + 1) // 2)
        # The area is centred on one of the move's neighbours, so that its middle does not give the move away.
        centre = frame.targets[chance.choice(_nearest(frame.targets[step], on_board, frame.targets)[:count])]
        others = _nearest(centre, on_board, frame.targets)
    else:
        count, others = min(SHORTLIST, (len(firsts) + 1) // 2), chance.shuffled(firsts)
    if count < 2:
        return None
    chosen = {step, *[other for other in others if other != step][: count - 1]}
    listed = tuple(first for first in firsts if first in chosen)
    names = [frame.labels.get(first, first) for first in listed]
    return HintStep(f"Look at {join_words(names)}.", listed)


def _nearest(centre: Rect, steps: list[str], targets: Mapping[str, Rect]) -> list[str]:
    """A character is about twice as tall as it is wide."""
    return sorted(
        steps, key=lambda step: (targets[step].x - centre.x) ** 2 + 4 * (targets[step].y - centre.y) ** 2
    )
