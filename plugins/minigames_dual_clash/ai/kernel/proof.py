"""Proofs that a seat wins whatever all the others do. Unlike the main search, this one tries every legal move."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from .board import (
    ACTION_SHIFT,
    BLOW,
    DETONATE,
    DROP,
    EMPTY,
    FIRST_BOMB,
    GRAY,
    MAX_PLIES,
    MAX_SEATS,
    PLANT,
    zeros,
)
from .candidates import ROOM, Candidates
from .evaluation import WON, Evaluation

_MOST_MOVES: Final = 2 * 81 + 1
"""Two for each cell, and a drop."""
_FEW_CELLS: Final = 4
"""With no more empty cells than this, sorting them costs more than it saves."""
_POLL_EVERY: Final = 256
_SLOTS: Final = 1 << 15

# The table's entries: the key, the fewest plies in which a win was found, and the most in which there is none.
_ENTRY: Final = 3
_WON_IN: Final = 1
_NOT_IN: Final = 2


@final
class Prover:
    """A depth-first AND/OR search. Whatever it has not finished counts as no win."""

    def __init__(self, evaluation: Evaluation, expired: Callable[[], bool]) -> None:
        self.board = evaluation.board
        self.evaluation = evaluation
        self.nodes: i64 = 0
        self.stopped = False
        self._node_limit: i64 = 0
        self._expired = expired
        self._candidates = Candidates(evaluation)
        self._moves = zeros(MAX_PLIES * _MOST_MOVES)
        self._table = zeros(_ENTRY * _SLOTS)

    def allow(self, nodes: i64) -> None:
        """Let it search this many more nodes."""
        self._node_limit = self.nodes + nodes
        self.stopped = False

    def wins_after(self, move: i64, seat: i64, plies: i64) -> bool:
        """Whether `seat` is sure to have won within `plies`, of which `move` is the first."""
        self.board.make(move)
        won = self._wins(seat, plies - 1)
        self.board.take_back()
        return won

    def legal_moves(self) -> list[int]:
        """The placements, the most promising first, and then the other moves."""
        return [self._moves[at] for at in range(self._add_others(self._add_placements(0, True)))]

    def _wins(self, seat: i64, plies: i64) -> bool:
        board = self.board
        self.nodes += 1
        if self.nodes >= self._node_limit or (self.nodes % _POLL_EVERY == 0 and self._expired()):
            self.stopped = True
        if board.is_over():
            return self.evaluation.result(seat) >= WON
        # A turn fills at most one cell.
        if self.stopped or (board.counts[EMPTY] > plies and board.turns_left() > plies):
            return False

        key = board.key + board.accounts + (board.setup.keys[board.turn * MAX_SEATS + seat] >> 2)
        table, entry = self._table, (key & _SLOTS - 1) * _ENTRY
        if table[entry] == key:
            if table[entry + _WON_IN] <= plies:
                return True
            if table[entry + _NOT_IN] >= plies:
                return False

        # The winner needs one move that wins, and the others one that does not, which a delay most often is.
        ours, first = board.mover == seat, plies * _MOST_MOVES
        sort = board.counts[EMPTY] > _FEW_CELLS
        if ours:
            end = self._add_others(self._add_placements(first, sort))
        else:
            end = self._add_placements(self._add_others(first), sort)
        won = not ours
        for at in range(first, end):
            if self.wins_after(self._moves[at], seat, plies) == ours:
                won = ours
                break
        if self.stopped:
            return False

        if table[entry] != key:
            table[entry], table[entry + _WON_IN], table[entry + _NOT_IN] = key, MAX_PLIES, 0
        table[entry + (_WON_IN if won else _NOT_IN)] = plies
        return won

    def _add_placements(self, end: i64, sort: bool) -> i64:
        """List every placement from `end`, and return the new end."""
        board, moves = self.board, self._moves
        if sort and board.counts[EMPTY] <= ROOM:
            self.evaluation.estimate(board.mover)
            for at in range(self._candidates.choose(0, ROOM, 0)):
                moves[end] = self._candidates.moves[at]
                end += 1
            return end
        for cell in range(board.setup.area):
            if board.kind(cell) == EMPTY:
                moves[end] = cell
                end += 1
        return end

    def _add_others(self, end: i64) -> i64:
        """List every blow, drop, bomb and detonation from `end`, and return the new end."""
        board, moves = self.board, self._moves
        mover, may_spend = board.mover, not board.has_used_ration()
        if not may_spend and not board.counts[FIRST_BOMB + mover]:
            return end
        ready = board.has_bomb_ready()
        for cell in range(board.setup.area):
            kind = board.kind(cell)
            if kind == mover and may_spend:
                action: i64 = BLOW
            elif kind == EMPTY and ready and board.is_by_opponent(cell):
                action = PLANT
            elif kind == FIRST_BOMB + mover and board.is_by_opponent(cell):
                action = DETONATE
            else:
                continue
            moves[end] = action << ACTION_SHIFT | cell
            end += 1
        if board.counts[GRAY] and may_spend:
            moves[end] = DROP << ACTION_SHIFT
            end += 1
        return end
