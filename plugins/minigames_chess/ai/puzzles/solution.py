"""A puzzle's solution as the solver's steps, and what can be seen of a piece's safety."""

from collections.abc import Sequence

import chess
from attrs import frozen

from ...rules.position import POINTS, Position, balance, kind_at, name_at

KING_WORTH = 100


@frozen(kw_only=True)
class Step:
    """One of the solver's moves."""

    before: chess.Board
    move: chess.Move
    after: chess.Board
    reply: chess.Move | None
    """The defender's answer, if the solution goes on."""

    @property
    def target(self) -> chess.Square:
        return self.move.to_square

    @property
    def san(self) -> str:
        return self.before.san(self.move)

    @property
    def is_capture(self) -> bool:
        return self.before.is_capture(self.move)

    @property
    def taken(self) -> int:
        """The points that it captures."""
        return POINTS[kind_at(self.before, self.target)] if self.is_capture else 0

    @property
    def is_forcing(self) -> bool:
        return self.is_capture or self.after.is_check() or bool(self.move.promotion)


@frozen(kw_only=True)
class Solution:
    steps: Sequence[Step]
    earlier: chess.Board
    """The board before the move that set the puzzle."""

    @classmethod
    def of(cls, position: Position, line: Sequence[str], earlier: Position) -> "Solution":
        board, steps = position.board(), []
        moves = [chess.Move.from_uci(name) for name in line]
        for ply in range(0, len(moves), 2):
            after, reply = pushed(board, moves[ply]), moves[ply + 1] if moves[ply + 1 :] else None
            steps.append(Step(before=board, move=moves[ply], after=after, reply=reply))
            board = pushed(after, reply) if reply else after
        return cls(steps=steps, earlier=earlier.board())

    @property
    def start(self) -> chess.Board:
        return self.steps[0].before

    @property
    def end(self) -> chess.Board:
        """The board after the solver's last move."""
        return self.steps[-1].after

    @property
    def solver(self) -> chess.Color:
        return self.start.turn

    def gained(self, board: chess.Board) -> int:
        """The points that the solver has won between the start and this board."""
        return balance(board, self.solver) - balance(self.start, self.solver)

    def just_lost(self, square: chess.Square) -> int:
        """The points that the move which set the puzzle captured on a square."""
        was_own = self.earlier.color_at(square) == self.solver != self.start.color_at(square)
        return worth(self.earlier, square) if was_own else 0


def pushed(board: chess.Board, move: chess.Move) -> chess.Board:
    later = board.copy(stack=False)
    later.push(move)
    return later


def worth(board: chess.Board, square: chess.Square) -> int:
    return POINTS[kind_at(board, square)] or KING_WORTH


def named(board: chess.Board, square: chess.Square) -> str:
    """Such as "the rook on a8". A king needs no square."""
    name = name_at(board, square)
    return "the king" if name == "king" else f"the {name} on {chess.square_name(square)}"


def is_loose(board: chess.Board, square: chess.Square) -> bool:
    """Whether nothing defends a piece, not even from behind one of its attackers."""
    owner = bool(board.color_at(square))
    attackers = board.attackers_mask(not owner, square) & (board.bishops | board.rooks | board.queens)
    return not board.attackers_mask(owner, square, board.occupied & ~attackers)


def is_en_prise(board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece is attacked while it is loose, or by a lesser one."""
    attackers = board.attackers(not board.color_at(square), square)
    is_outranked = any(worth(board, attacker) < worth(board, square) for attacker in attackers)
    return is_outranked or (bool(attackers) and is_loose(board, square))
