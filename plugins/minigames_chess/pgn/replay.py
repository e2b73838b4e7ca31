"""Playing a game's words on a board, which turns them into moves and annotations."""

import re
from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from minigames import Annotation, IllegalMove, Outcome, Variation

from ..notation import NULL_MOVES, Case, Castling, read_move, sole_reading
from ..position import Position, end_without_moves
from .board import ReplayBoard
from .syntax import Line, ParsedGame

NULL_MOVE = "0000"
"""How a variation holds one, as UCI writes it."""

MOST_NOTICES = 10
"""The most notices about one game. Further broken variations are kept in the same way, but not reported."""

_CASE_LOST = re.compile(r" [kqrno]|[AC-H][1-8]")


@lru_cache(maxsize=16)
def _board_at(start: Position) -> ReplayBoard:
    return ReplayBoard(start.board())


class Replay:
    """A game that has been played through. Raises ValueError with the place if its main line cannot be."""

    def __init__(self, game: ParsedGame, start: Position) -> None:
        self._source, self._main_line = game.source, game.main_line
        self._case = Case.LOST if _CASE_LOST.search(" ".join(["", *game.main_line.words])) else Case.KEPT
        self._board = _board_at(start).copy()
        self.notices: list[str] = []
        self.drawn_at = [0] if self._board.draw_by_rule() else []
        """The plies at which the rules would call a draw."""
        self.main_line = self._play_line(game.main_line, self._board)

    def outcome(self, play_on: int) -> Outcome | None:
        """How the rules judge the last position."""
        if not self._board.surely_has_move():
            board = self._board.referee()
            if not any(board.legal_moves):
                return end_without_moves(board)
        reason = self._board.draw_by_rule() if len(self.main_line.moves) >= play_on else None
        return Outcome.draw(reason) if reason else None

    def _play_line(self, line: Line, board: ReplayBoard) -> Variation:
        is_main, case = line is self._main_line, self._case
        moves: list[str] = []
        annotations = list(self._opening_annotation(line))
        for ply, word in enumerate(line.words, 1):
            before = board.copy() if ply in line.variations else board
            reading = sole_reading(word, case)
            if isinstance(reading, Castling):
                move = board.castle(kingside=reading is Castling.KINGSIDE)
            else:
                move = board.play_reading(reading) if reading else None
            move = move or self._play_unusual(line, ply, board)
            if not move:
                self._keep_as_text(line, ply, annotations)
                break
            moves.append(move)
            if ply in line.marks or ply in line.variations:
                annotations += self._annotation(line, ply, before)
            elif comments := line.comments.get(ply):
                annotations.append(Annotation(ply=ply, comments=tuple(comments)))
            if is_main and board.draw_by_rule():
                self.drawn_at.append(ply)
        return Variation(moves=tuple(moves), annotations=tuple(annotations))

    def _annotation(self, line: Line, ply: int, before: ReplayBoard) -> Iterator[Annotation]:
        comments, variations = line.comments.get(ply, []), []
        for branch in line.variations.get(ply, ()):
            variation = self._play_line(branch, before.copy())
            if variation.moves:
                variations.append(variation)
            else:
                comments += variation.annotations[0].comments
        marks = tuple(dict.fromkeys(line.marks.get(ply, ())))
        if comments or marks or variations:
            yield Annotation(ply=ply, comments=tuple(comments), marks=marks, variations=tuple(variations))

    def _opening_annotation(self, line: Line) -> Iterator[Annotation]:
        """Before the first move there can only be comments, so marks go to that move and the rest becomes text."""
        comments, marks = line.comments.get(0, []), line.marks.get(0, [])
        for branch in line.variations.get(0, ()):
            comments.append(self._text(branch.start, branch.end))
            self._notify(branch.start, "follows no move, and is kept as a comment.")
        if marks and line.words:
            line.marks[1] = marks + line.marks.get(1, [])
        else:
            comments += [f"${mark}" for mark in marks]
        if comments:
            yield Annotation(ply=0, comments=tuple(comments))

    def _notify(self, offset: int, fault: str) -> None:
        if len(self.notices) < MOST_NOTICES:
            self.notices.append(f"A variation on line {self._source.line_at(offset)} {fault}")

    def _play_unusual(self, line: Line, ply: int, board: ReplayBoard) -> str | None:
        """Ask python-chess about a word that is not plainly one legal move. None means that the line stops there."""
        word, offset, is_main = line.words[ply - 1], line.offsets[ply - 1], line is self._main_line
        is_null = word.lower().replace("–", "-") in NULL_MOVES
        if is_null and not is_main and board.pass_turn():
            return NULL_MOVE
        referee = board.referee()
        try:
            move = read_move(referee, word, self._case)
        except IllegalMove as error:
            reason = str(error) if any(referee.legal_moves) else "the game is already over"
        else:
            return board.play(move.from_square, move.to_square, move.promotion)
        place = f"move {referee.fullmove_number}{'.' if referee.turn else '...'} {word[:20]}"
        if is_main and not is_null:
            raise self._source.error(f"{place}: {reason}", offset)
        if is_main:
            self.notices.append(f"The game stops before {place}, a null move. The rest is kept as a comment.")
        else:
            self._notify(offset, f"stops before {place}: {reason}. Its rest is kept as a comment.")
        return None

    def _keep_as_text(self, line: Line, ply: int, annotations: list[Annotation]) -> None:
        """Add a line's text, from the word at `ply` on, to the comments on the move before."""
        last = (
            annotations.pop() if annotations and annotations[-1].ply == ply - 1 else Annotation(ply=ply - 1)
        )
        rest = self._text(line.offsets[ply - 1], line.end)
        annotations.append(evolve(last, comments=(*last.comments, rest)))

    def _text(self, start: int, end: int) -> str:
        """Some of the file's text, fit to stand in a comment."""
        return " ".join(self._source.text[start:end].replace("{", "(").replace("}", ")").split())
