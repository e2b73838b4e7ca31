"""Drives the kernel's search: for one move to play, or for several lines to compare."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from attrs import evolve, frozen

from minigames import Budget, Deepening

from ..position import Position
from .kernel.board import Board, move_name
from .kernel.errors import ErrorModel
from .kernel.memory import Memory
from .kernel.search import MAX_DEPTH, Search
from .kernel.table import MATE, MATING
from .styles import FINISHING_NODES, OPENING_NOISE, OPENING_PLIES, Handicap, Style

SEEDS = 1 << 62
FORCED_DEPTH = 6
"""The depth to which the only legal move is searched, to give it a score."""


@frozen(kw_only=True)
class Finding:
    """The best line so far."""

    line: tuple[str, ...]
    score: int
    """For the side to move, in hundredths of a pawn."""
    mate: int | None
    """The moves to mate, negative for the side that is mated."""
    depth: int
    nodes: int


def choose_move(
    position: Position,
    style: Style,
    budget: Budget,
    memory: Memory,
    expired: Callable[[], bool],
    *,
    seed: int = 0,
    among: Collection[str] = (),
    cores: int = 1,
) -> Iterator[Finding]:
    """Yields after each ply of depth, and once more when stopped. The position must have a legal move."""
    board = _board(position)
    handicap = style.handicap
    if handicap == Handicap() and position.board().ply() < OPENING_PLIES:
        handicap = Handicap(noise_centipawns=OPENING_NOISE)
    if style.finishes and board.is_bare(board.side ^ 1):
        handicap, budget = Handicap(), evolve(budget, depth=None, nodes=FINISHING_NODES)
    deepening = Deepening(budget, cores)
    memory.table.shared = deepening.shared
    errors = ErrorModel(seed % SEEDS, handicap.missed_reply_percent, handicap.noise_centipawns)
    search = Search(board, memory, errors, deepening.node_limit, expired)
    deepest = FORCED_DEPTH if len(search.candidates) == 1 else MAX_DEPTH
    root_errors = ErrorModel(seed % SEEDS, handicap.missed_move_percent, 0)
    allowed = [move for move in search.candidates if move_name(move) in among] or search.candidates
    noticed = [move for move in allowed if not root_errors.overlooks(board, move, -1)] or allowed
    search.candidates, search.line = noticed, noticed[:1]
    for finding in deepening.results(partial(_best_line, search), deepest):
        yield finding
        if search.stopped or _is_final(finding):
            return


def _best_line(search: Search, depth: int) -> Finding | None:
    if search.stopped:
        return None
    search.deepen(depth)
    return _finding(search)


def rank_moves(
    position: Position,
    budget: Budget,
    memory: Memory,
    expired: Callable[[], bool],
    *,
    lines: int,
    among: Collection[str] = (),
    cores: int = 1,
) -> Iterator[tuple[Finding, ...]]:
    """The best moves with exact scores, best first, after each depth that is finished for all of them.

    Each line is the best of the moves that the lines before it have left, as in UCI's MultiPV.
    """
    deepening = Deepening(budget, cores)
    memory.table.shared = deepening.shared
    search = Search(_board(position), memory, ErrorModel(0, 0, 0), deepening.node_limit, expired)
    chosen = [move for move in search.candidates if move_name(move) in among]
    search.analysing, search.reduces_at_root = True, not chosen
    scores = dict.fromkeys(chosen or search.candidates, 0)
    for findings in deepening.results(partial(_best_lines, search, list(scores), scores, lines), MAX_DEPTH):
        yield findings
        if search.stopped or all(map(_is_final, findings)):
            return


def _best_lines(
    search: Search, order: list[int], scores: dict[int, int], lines: int, depth: int
) -> tuple[Finding, ...] | None:
    """None if the search was stopped after the first depth. `order` and `scores` are kept for the next depth."""
    found: dict[int, Finding] = {}
    left = order.copy()
    while left and len(found) < lines:
        # If every move needs an exact score, there is nothing to gain by searching them against each other.
        count = 1 if len(scores) <= lines else len(left)
        search.candidates, search.line = left[:count], left[:1]
        search.depth, search.score = depth - 1, scores[left[0]]
        search.deepen(depth)
        if search.stopped and depth > 1:
            return None
        best, *left = search.candidates + left[count:]
        found[best], scores[best] = _finding(search), search.score
    ranked = sorted(found, key=lambda move: -scores[move])
    order[:] = ranked + left
    return tuple(evolve(found[move], nodes=search.nodes) for move in ranked)


def _board(position: Position) -> Board:
    board = Board(position.fen, position.chess960)
    board.recall(list(position.earlier))
    return board


def _finding(search: Search) -> Finding:
    plies = MATE - abs(search.score)
    mate = (plies + 1) // 2 * (1 if search.score > 0 else -1) if abs(search.score) > MATING else None
    line = tuple(move_name(move) for move in search.line)
    return Finding(line=line, score=search.score, mate=mate, depth=search.depth, nodes=search.nodes)


def _is_final(finding: Finding) -> bool:
    """Whether deepening can stop.

    Reductions can hide a shorter mate from a search that is only as deep as this mate is long.
    """
    return finding.depth >= 3 * (MATE - abs(finding.score)) - 2
