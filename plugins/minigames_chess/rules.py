"""Chess's rules, refereed by python-chess."""

from collections.abc import Sequence
from functools import lru_cache

import chess

from minigames import Outcome, Rules

from .notation import read_move
from .options import Options
from .position import Position, after, draw_by_rule, end_without_moves, occurrences, set_up


@lru_cache(maxsize=256)
def _legal(fen: str) -> tuple[str, ...]:
    """In order of their squares. The queen leads the promotions, and so heads their menu."""
    moves = Position(fen=fen).board().legal_moves
    order = sorted(moves, key=lambda move: (move.from_square, move.to_square, -(move.promotion or 0)))
    return tuple(move.uci() for move in order)


class Chess(Rules[Position]):
    seats = ("White", "Black")

    def __init__(self, options: Options) -> None:
        self._first, self.notices = set_up(options.position)
        self._play_on = options.play_on

    def start(self, seed: int) -> Position:
        return self._first

    def turn(self, state: Position) -> int:
        return state.to_move

    def moves(self, state: Position) -> tuple[str, ...]:
        return () if self._draw(state) else _legal(state.fen)

    def play(self, state: Position, move: str) -> Position:
        return after(state, chess.Move.from_uci(move))

    def outcome(self, state: Position) -> Outcome | None:
        if not _legal(state.fen):
            return end_without_moves(state.board())
        reason = self._draw(state)
        return Outcome.draw(reason) if reason else None

    def parse(self, state: Position, text: str) -> str:
        return text if text in _legal(state.fen) else read_move(state.board(), text).uci()

    def split_moves(self, text: str) -> Sequence[str]:
        from .pgn.syntax import main_line_words  # most games never need it

        return main_line_words(text) or super().split_moves(text)

    def describe(self, state: Position, move: str) -> str:
        return state.board().san(chess.Move.from_uci(move))

    def draws_on_time(self, state: Position, seat: int) -> bool:
        return state.board().has_insufficient_material(chess.WHITE if seat else chess.BLACK)

    def times_repeated(self, state: Position) -> int:
        return occurrences(state) - 1

    def _draw(self, state: Position) -> str | None:
        return draw_by_rule(state) if state.plies >= self._play_on else None
