"""Drives the kernel's search, for the levels and for `minigames-uci` alike."""

from collections.abc import Callable, Collection, Iterator

from attrs import frozen

from minigames import Budget

from ..levels import FINISHERS, FINISHING_NODES, FLAWS, OPENING_FLAWS, OPENING_PLIES, Flaws
from ..position import Position
from .kernel.board import Board, move_name
from .kernel.memory import Memory
from .kernel.search import MAX_DEPTH, Search
from .kernel.sight import Sight
from .kernel.table import MATE, MATING

NO_LIMIT = 1 << 62
FORCED_DEPTH = 6
"""Enough to put a score on the only legal move."""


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


def analyse(
    position: Position,
    level: str,
    budget: Budget,
    memory: Memory,
    expired: Callable[[], bool],
    *,
    seed: int = 0,
    among: Collection[str] = (),
) -> Iterator[Finding]:
    """Yields after each ply of depth, and once more when stopped. The position must have a legal move."""
    board = Board(position.fen, position.chess960)
    board.recall(list(position.earlier))
    depth, nodes = budget.depth, min(budget.nodes or NO_LIMIT, NO_LIMIT)
    flaws = FLAWS.get(level, OPENING_FLAWS if position.board().ply() < OPENING_PLIES else Flaws())
    if level in FINISHERS and board.is_bare(board.side ^ 1):
        flaws, depth, nodes = Flaws(), None, FINISHING_NODES
    search = Search(board, memory, Sight(seed % NO_LIMIT, flaws.blindness, flaws.whim), nodes, expired)
    last = min(depth or MAX_DEPTH, MAX_DEPTH)
    if len(search.candidates) == 1:
        last = min(last, FORCED_DEPTH)
    glance = Sight(seed % NO_LIMIT, flaws.haste, 0)
    allowed = [move for move in search.candidates if move_name(move) in among] or search.candidates
    noticed = [move for move in allowed if not glance.overlooks(board, move, -1)] or allowed
    search.candidates, search.line = noticed, noticed[:1]
    while True:
        search.deepen()
        plies = MATE - abs(search.score)
        mate = (plies + 1) // 2 * (1 if search.score > 0 else -1) if abs(search.score) > MATING else None
        line = tuple(move_name(move) for move in search.line)
        yield Finding(line=line, score=search.score, mate=mate, depth=search.depth, nodes=search.nodes)
        # Reductions can hide a shorter mate from a search that is only as deep as this one is long.
        if search.stopped or search.depth >= min(last, 3 * plies - 2):
            return
