"""The rules of a game on a board, and what they tell views and learners about it."""

import re
from typing import TypeVar

from attrs import frozen

from ..rules.rules import AmbiguousMove, IllegalMove, IncompleteMove, Rules, UnreadableMove
from ..words import join_words
from .boards import Board
from .kernel.pieces import Pieces
from .symmetries import Symmetry


@frozen
class Position:
    """A state of a board game. Subclass it for whatever else the rules must remember."""

    pieces: Pieces
    turn: int = 0

    def __str__(self) -> str:
        return str(self.pieces)


P = TypeVar("P", bound=Position)


class BoardRules(Rules[P]):
    """Rules whose states are `Position`s on one `Board`. They read typed cells, and say why a move is refused."""

    board: Board
    """Set it in the class, or in the constructor."""

    def turn(self, state: P) -> int:
        return state.turn

    def symmetries(self) -> tuple[Symmetry, ...]:
        """Those of `Board.symmetries` under which the rules are the same. The default claims only the identity."""
        return (Symmetry(cells=tuple(range(len(self.board.cells)))),)

    def why_not(self, state: P, cells: tuple[str, ...]) -> str:
        """Why no legal move begins with these cells, or nothing if there is only the obvious to say."""
        return ""

    def parse(self, state: P, text: str) -> str:
        """Besides a move in any case and spacing, it reads a move's cells, or only its first and last."""
        try:
            return super().parse(state, text)
        except AmbiguousMove:
            raise
        except IllegalMove as refusal:
            unknown = UnreadableMove(str(refusal))
        text = re.sub(r"\b([a-zA-Z])[\s,-]+(?=[0-9])", r"\1", text.strip())
        cells, words = self._read(text)
        if not cells:
            example = self.board.cells[len(self.board.cells) // 2]
            if re.fullmatch(r"[a-zA-Z]?[0-9]{1,4}", text) and example.isdigit() == text.isdigit():
                raise IllegalMove(f"{text} is not on the board")
            raise unknown
        read = {move: self._read(move) for move in self.moves(state)}
        paths = {move: path for move, (path, own_words) in read.items() if words in ("", own_words)}
        matches = [move for move, path in paths.items() if path == cells]
        matches = matches or [move for move, path in paths.items() if path[:1] + path[1:][-1:] == cells]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise AmbiguousMove(f"{text} could be {join_words(matches, 'or')}")
        if onward := [move for move, path in paths.items() if path[: len(cells)] == cells]:
            raise IncompleteMove(f"{text} is the start of {join_words(onward, 'or')}")
        if words or (cells[1:] and all(len(path) < 2 for path in paths.values())):
            raise unknown
        raise IllegalMove(self.why_not(state, cells) or self._obvious(state, cells, paths) or str(unknown))

    def _read(self, text: str) -> tuple[tuple[str, ...], str]:
        """The cells in a move, and whatever else it says."""
        cells = self.board.cells_in(text)
        names = sorted({re.escape(cell.lower()) for cell in cells}, key=len, reverse=True)
        return cells, re.sub("|".join([*names, r"[\Wx]"]), "", text.lower())

    def _obvious(self, state: P, cells: tuple[str, ...], paths: dict[str, tuple[str, ...]]) -> str:
        piece = state.pieces[cells[0]]
        if all(len(path) < 2 for path in paths.values()):
            return f"{cells[0]} is taken" if piece is not None else ""
        if piece is None or piece % len(self.seats) != state.turn:
            return f"you have no piece on {cells[0]}"
        return f"the piece on {cells[0]} cannot " + (f"go to {cells[-1]}" if cells[1:] else "move")
