"""What the insights need of a reviewed game. It takes a replay to work out, so it is kept."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..errors import HostError
from ..play.clock_readings import clock_readings
from ..play.match import Match
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry
from ..storage.digests import Digests
from ..storage.reviews import MoveReview
from ..storage.store import Store
from .summary import AHEAD, BEHIND, accuracy

THIRDS = ("Opening", "Middle game", "End of the game")


class JudgedMove(NamedTuple):
    ply: int
    seat: int
    loss: float
    phase: str
    time_left: float | None
    """Before the move, as a share of the clock at the start."""
    kind: str
    """The kind of mistake. It is empty for a sound move or an inaccuracy."""


class Digest(NamedTuple):
    accuracies: Sequence[float | None]
    """For each seat."""
    moves: Sequence[JudgedMove]


def digests_of(
    registry: Registry, store: Store, ids: Sequence[int], progress: Callable[[], object] = lambda: None
) -> dict[int, Digest]:
    """For those of these games that have a review."""
    kept, digests = Digests(store.database), {}
    for id, text in kept.of_reviewed(ids).items():
        if text is not None:
            accuracies, moves = json.loads(text)
            digests[id] = Digest(accuracies, [JudgedMove(*move) for move in moves])
            continue
        with suppress(HostError):  # the game cannot be opened, or the digest cannot be kept
            match = SavedGame.open(registry, store, id).match
            if match.review:
                digests[id] = digest_of(match, match.review.moves)
                kept.keep(id, json.dumps(digests[id]))
        progress()
    return digests


def digest_of(match: Match, moves: Sequence[MoveReview]) -> Digest:
    clocks, judged = clock_readings(match), []
    for ply, reviewed in enumerate(moves):
        seat, position = match.mover(ply), match.positions[ply]
        if reviewed.loss is None or (len(position.legal) == 1 and not match.rules.unlisted_moves):
            continue
        phase = match.analyst.phase(position.state) or THIRDS[len(THIRDS) * ply // len(moves)]
        full = next((left[seat] for left in clocks if left[seat]), None)
        left = clocks[ply][seat] if clocks and not match.header.is_slow else None
        share = round(left / full, 3) if full and left is not None else None
        judged.append(JudgedMove(ply, seat, round(reviewed.loss, 4), phase, share, _kind(match, reviewed)))
    return Digest([accuracy(match, moves, seat) for seat in range(len(match.rules.seats))], judged)


def _kind(match: Match, reviewed: MoveReview) -> str:
    if reviewed.judgement not in ("mistake", "blunder"):
        return ""
    if kind := match.analyst.classify(reviewed.reason):
        return kind
    best, score, even = reviewed.best_score or 0, reviewed.score or 0, 1 / max(2, len(match.teams))
    if best == 1:
        return "Missing a forced win"
    if score == 0:
        return "Allowing a forced loss"
    if best >= AHEAD * even:
        return "Letting a lead slip"
    return "Going wrong in a level position" if best > BEHIND * even else "Making a bad position worse"
