"""Chess's rules, refereed by python-chess."""

from collections.abc import Sequence
from functools import lru_cache

import chess
from attrs import evolve

from minigames import Outcome, Rules

from .help import CHESS960_HELP
from .notation import read_move
from .openings import opening_name
from .options import Options
from .position import Position, after, draw_by_rule, end_without_moves, occurrences
from .starts import drawn_start, given_start


@lru_cache(maxsize=256)
def _legal(fen: str, chess960: bool) -> tuple[str, ...]:
    """In order of their squares. The queen leads the promotions, and so heads their menu."""
    moves = Position(fen=fen, chess960=chess960).board().legal_moves
    order = sorted(moves, key=lambda move: (move.from_square, move.to_square, -(move.promotion or 0)))
    return tuple(move.uci() for move in order)


def _named(position: Position) -> Position:
    name = opening_name(position.fen)
    return evolve(position, opening=name) if name else position


class Chess(Rules[Position]):
    seats = ("White", "Black")

    def __init__(self, options: Options) -> None:
        self._chess960 = options.variant == "chess960"
        self._first, self.notices = given_start(options.position, chess960=self._chess960)
        self._draws_start = self._chess960 and not options.position.strip()
        self._play_on = options.play_on
        self.help = CHESS960_HELP if self._chess960 else ""

    def start(self, seed: int) -> Position:
        first = drawn_start(seed) if self._draws_start else self._first
        if not self._chess960:
            return _named(first)
        number = first.board().chess960_pos()
        return evolve(first, opening="Chess960" if number is None else f"Chess960, position {number}")

    def turn(self, state: Position) -> int:
        return state.to_move

    def moves(self, state: Position) -> tuple[str, ...]:
        return () if self._draw(state) else _legal(state.fen, state.chess960)

    def play(self, state: Position, move: str) -> Position:
        position = after(state, chess.Move.from_uci(move))
        return position if position.chess960 else _named(position)

    def outcome(self, state: Position) -> Outcome | None:
        if not _legal(state.fen, state.chess960):
            return end_without_moves(state.board())
        reason = self._draw(state)
        return Outcome.draw(reason) if reason else None

    def parse(self, state: Position, text: str) -> str:
        return text if text in _legal(state.fen, state.chess960) else read_move(state.board(), text).uci()

    def split_moves(self, text: str) -> Sequence[str]:
        from .movetext import main_line_words  # most games never need it

        return main_line_words(text, chess960=self._chess960) or super().split_moves(text)

    def describe(self, state: Position, move: str) -> str:
        return state.board().san(chess.Move.from_uci(move))

    def draws_on_time(self, state: Position, seat: int) -> bool:
        return state.board().has_insufficient_material(chess.WHITE if seat else chess.BLACK)

    def times_repeated(self, state: Position) -> int:
        return occurrences(state) - 1

    def play_on(self, state: Position) -> Position | None:
        return evolve(state, draw_waived=True) if _legal(state.fen, state.chess960) else None

    def _draw(self, state: Position) -> str | None:
        return draw_by_rule(state) if state.plies >= self._play_on and not state.draw_waived else None
