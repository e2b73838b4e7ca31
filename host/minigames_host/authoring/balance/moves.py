"""What was played: first moves, cells of the board, and kinds of move."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence

from attrs import frozen

from .estimates import Estimate, mean_of, rate_of, share_of
from .games import Played, distinct
from .results import score_of
from .variants import Variant

FEW_KINDS = 16
CELL = "_"
SIMPLIFICATIONS: tuple[Callable[[str], str], ...] = (
    lambda kind: re.sub(r"(?<![^\W\d])[^\W\d]\d+", CELL, kind),
    lambda kind: re.sub(r"\d+", "#", kind),
    lambda kind: " ".join(dict.fromkeys(kind.split())),
)


@frozen(kw_only=True)
class FirstMove:
    move: str
    mirrored: list[str]
    """The moves that are the same by symmetry."""
    games: int
    score: Estimate


@frozen(kw_only=True)
class Heat:
    cell: str
    picks: Estimate
    """In a game."""
    taken: Estimate | None
    """The share of the turns on which it could be picked that it was."""


@frozen(kw_only=True)
class Kind:
    kind: str
    example: str
    offered: int
    """The games in which it was on offer."""
    used: Estimate
    """The share of those in which it was played."""
    played: int
    expected: float
    """How often random choices in the same positions would have played it."""


def first_move_figures(variant: Variant) -> list[FirstMove]:
    """The best first."""
    figures = []
    for move, mirrored in variant.first_moves.items():
        if games := [game for game in variant.forced if game.moves[0] == move == game.trial.first_move]:
            score = score_of(games, variant.teams, (game.movers[0] for game in games))
            figures.append(FirstMove(move=move, mirrored=mirrored, games=len(games), score=score))
    return sorted(figures, key=lambda one: -one.score.value)


def heat_figures(games: Sequence[Played], cells: Collection[str]) -> list[Heat]:
    """Empty if no move is picked on the board."""
    tallies, samples, figures = [(game, game.tally) for game in games if game.tally], distinct(games), []
    for cell in cells:
        picks = [tally.picked[cell] for _, tally in tallies]
        turns = sum(tally.offered[cell] for _, tally in tallies)
        # The turns of one game are not independent, so the interval counts games.
        offering = distinct(game for game, tally in tallies if tally.offered[cell])
        taken = rate_of(sum(picks) / turns, offering) if turns else None
        figures.append(Heat(cell=cell, picks=mean_of(picks, samples, least=0), taken=taken))
    return figures if any(heat.taken for heat in figures) else []


def _cell_pattern(cell: str) -> str:
    """A cell may touch the next, as in e2e4, but is never part of a longer number or word."""
    before = r"(?<!\d)" if cell[0].isdigit() else r"(?<![^\W\d])" if cell.isalpha() else ""
    after = r"(?!\d)" if cell[-1].isdigit() else r"(?!\w)" if cell.isalpha() else ""
    return before + re.escape(cell) + after


def kinds_by_move(moves: Collection[str], cells: Collection[str]) -> dict[str, str]:
    """A move's kind is its text with the cells blanked. If that leaves many kinds, more is left out."""
    pattern = re.compile("|".join(_cell_pattern(cell) for cell in sorted(cells, key=len)[::-1] if cell))
    kinds = {move: pattern.sub(CELL, move) if cells else move for move in moves}
    for simplify in SIMPLIFICATIONS:
        if len(set(kinds.values())) > FEW_KINDS:
            kinds = {move: simplify(kind) for move, kind in kinds.items()}
    return kinds


def kind_figures(games: Sequence[Played], cells: Collection[str]) -> list[Kind]:
    """The least used first. Of many kinds, those that random play would not have tried once are left out."""
    tallies = [(game, game.tally) for game in games if game.tally]
    kinds = kinds_by_move(sorted({move for _, tally in tallies for move in tally.expected}), cells)
    if len(set(kinds.values())) < 2:
        return []
    uses: defaultdict[str, list[tuple[Played, int]]] = defaultdict(list)
    expected: defaultdict[str, float] = defaultdict(float)
    for game, tally in tallies:
        played: Counter[str] = Counter()
        for move, share in tally.expected.items():
            expected[kinds[move]] += share
            played[kinds[move]] += tally.chosen[move]
        for kind, count in played.items():
            uses[kind].append((game, count))
    examples = {kind: move for move, kind in reversed(kinds.items())}
    figures = [
        Kind(
            kind=kind,
            example=examples[kind],
            offered=len(own),
            used=share_of([count > 0 for _, count in own], distinct(game for game, _ in own)),
            played=sum(count for _, count in own),
            expected=expected[kind],
        )
        for kind, own in uses.items()
        if len(uses) <= FEW_KINDS or expected[kind] >= 1
    ]
    return sorted(figures, key=lambda one: (one.used.value, -one.offered, one.kind))
