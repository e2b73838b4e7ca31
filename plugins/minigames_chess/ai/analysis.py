"""Drives the kernel's search: for one move to play, or for several lines to compare."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from math import inf

from attrs import evolve

from minigames import Budget, Deepening, Finding, MultiPV, OutOfBudget, Turn

from ..rules.options import Options
from ..rules.position import Position
from ..rules.rules import Chess
from .kernel.board import Board, move_name
from .kernel.errors import ErrorModel
from .kernel.memory import Memory
from .kernel.moves import legal_moves
from .kernel.search import MAX_DEPTH, Search
from .kernel.table import MATE, MATING
from .settings import FINISHING_NODES, OPENING_NOISE, OPENING_PLIES, Handicap, Settings

SEEDS = 1 << 62
FORCED_DEPTH = 6
"""The depth to which the only legal move is searched, to give it a score."""


def choose_move(
    position: Position,
    settings: Settings,
    budget: Budget,
    memory: Memory,
    expired: Callable[[], bool],
    *,
    seed: int = 0,
    among: Collection[str] = (),
) -> Iterator[Finding]:
    """Yields after each ply of depth, and once more when stopped. The position must have a legal move."""
    board = _board(position)
    handicap = settings.handicap
    if handicap == Handicap() and position.board().ply() < OPENING_PLIES:
        handicap = Handicap(noise_centipawns=OPENING_NOISE)
    if settings.finishes and board.is_bare(board.side ^ 1):
        handicap, budget = Handicap(), evolve(budget, depth=None, nodes=FINISHING_NODES)
    deepening = Deepening(budget)
    errors = ErrorModel(
        seed % SEEDS, handicap.missed_reply_percent, handicap.noise_centipawns, handicap.obvious_percent
    )
    search = Search(board, memory, errors, deepening.node_limit, expired)
    deepest = FORCED_DEPTH if len(search.candidates) == 1 else MAX_DEPTH
    root_errors = ErrorModel(seed % SEEDS, handicap.missed_move_percent, 0, handicap.obvious_percent)
    allowed = [move for move in search.candidates if move_name(move) in among] or search.candidates
    noticed = [move for move in allowed if not root_errors.overlooks(board, move, -1, 0)] or allowed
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
) -> Iterator[list[Finding]]:
    """An analysis outside any game, which `expired` stops in place of the budget's seconds."""
    turn = Turn(rules=Chess(Options()), state=position, lines=lines, among=tuple(among))
    return Analysis(evolve(turn, budget=evolve(budget, seconds=inf), cancelled=expired), memory).rankings()


class Analysis(MultiPV):
    def __init__(self, turn: Turn[Position], memory: Memory) -> None:
        board = _board(turn.state)
        self._codes = {move_name(move): move for move in legal_moves(board)}
        super().__init__(turn, deepest=MAX_DEPTH, moves=self._codes)
        self.moves.sort(key=list(self._codes).index)
        self._search = Search(board, memory, ErrorModel(0, 0, 0), self.deepening.node_limit, turn.expired)
        self._search.analysing, self._search.reduces_at_root = True, not turn.among
        self._scores = dict.fromkeys(self.moves, 0)

    def rank(self, depth: int) -> list[Finding]:
        """With more moves than lines, each line is the best of those that the lines before it have left.

        The kernel then searches them together, and so can reduce the late ones.
        """
        if len(self.moves) <= self.turn.lines:
            findings = super().rank(depth)
        else:
            findings, left = [], self.moves
            while len(findings) < self.turn.lines:
                findings.append(self._best_of(left, depth))
                left = [move_name(move) for move in self._search.candidates[1:]]
            findings.sort(key=lambda found: -found.score)
            self.moves = [found.move for found in findings] + left
        return [evolve(found, nodes=self._search.nodes) for found in findings]

    def search(self, move: str, depth: int, floor: float) -> Finding:
        return self._best_of([move], depth)

    def is_final(self, finding: Finding) -> bool:
        return _is_final(finding)

    def _best_of(self, moves: list[str], depth: int) -> Finding:
        search = self._search
        search.candidates = [self._codes[move] for move in moves]
        search.line, search.depth, search.score = search.candidates[:1], depth - 1, self._scores[moves[0]]
        search.deepen(depth)
        self.finished = search.stopped
        if search.stopped and depth > 1:
            raise OutOfBudget
        self._scores[move_name(search.candidates[0])] = search.score
        return _finding(search)


def _board(position: Position) -> Board:
    board = Board(position.fen, position.chess960)
    board.recall(list(position.earlier))
    return board


def _finding(search: Search) -> Finding:
    plies = MATE - abs(search.score)
    mate = (plies + 1) // 2 * (1 if search.score > 0 else -1) if abs(search.score) > MATING else None
    line = tuple(move_name(move) for move in search.line)
    return Finding(line=line, score=int(search.score), mate=mate, depth=search.depth, nodes=search.nodes)


def _is_final(finding: Finding) -> bool:
    """Whether deepening can stop.

    Reductions can hide a shorter mate from a search that is only as deep as this mate is long.
    """
    return finding.depth >= 3 * (MATE - abs(finding.score)) - 2
