"""The optional, game-specific parts of reviews, puzzles, the analysis board and the library."""

from collections.abc import Mapping, Sequence
from typing import Generic

from attrs import frozen

from ..rules.rules import Rules, S


@frozen(kw_only=True)
class Trace:
    """What the library's index needs of a line of play."""

    keys: Sequence[int]
    """A hash of the start, and of the position after each move. Its low 48 bits are used, and must never change."""
    turns: Sequence[int]
    """The seat that made each move."""
    opening: str = ""
    """The name of the last opening that the line passed through."""


@frozen
class Theme:
    """An idea in a puzzle's solution."""

    name: str
    """As in `Challenge.themes`."""
    text: str = ""
    """A sentence that shows it in this solution: "Nc7+ forks the king and the rook"."""


class Analyst(Generic[S]):
    """Puts mistakes and puzzles into the game's own words, and changes positions in ways that the rules do not.

    It is not used with `SimultaneousRules`.
    """

    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules

    def criticise(self, state: S, line: Sequence[str], better: Sequence[str]) -> str:
        """What is wrong with the first move of `line`, to follow that move: "allows mate in 3".

        The rest of `line` is its refutation, and `better` begins with the coach's move. Both are legal from `state`.
        Say only what they bear out. With an empty answer, the host says what it can.
        """
        return ""

    def classify(self, criticism: str) -> str:
        """The kind of mistake that these words of `criticise` describe, such as "Losing a piece".

        The insights count the kinds that recur. With an empty answer, the host classifies a mistake by its scores.
        """
        return ""

    def phase(self, state: S) -> str:
        """The name of this part of the game, such as "Endgame". By default, a game is cut into thirds."""
        return ""

    def opening(self, state: S) -> str:
        """The name of the opening that this position belongs to, if any. A variation follows a colon."""
        return ""

    def position_keys(self, state: S) -> Sequence[str]:
        """A text that is equal for equal positions, however they were reached, and then one for each mirror image.

        A mirror image keeps the seats, and every position has equally many. Without this method, a kit's board is
        known by its pieces, its turn and its `symmetries`, and any other by its drawing and its legal moves.
        """
        raise NotImplementedError

    def trace(self, start: S, moves: Sequence[str]) -> Trace:
        """A shortcut past `position_keys` and `opening`, for a game with large collections and no mirror images.

        It must stop before a move that is not legal.
        """
        raise NotImplementedError

    def themes(self, state: S, line: Sequence[str], before: S) -> Sequence[Theme]:
        """The ideas of `line`, which solves a puzzle, with the main one first.

        `before` is the state before the move that set the puzzle, or `state` if there was none. With this method, a
        line that has no theme is not made into a puzzle.
        """
        return ()

    def gain(self, state: S, line: Sequence[str]) -> str:
        """What the first mover of `line` has plainly won after its last move, such as "a rook". Empty for nothing.

        With this method, a puzzle goes on until it has a gain or wins the game, and a gain in one move is no puzzle.
        """
        return ""

    def grade(self, state: S, line: Sequence[str], before: S) -> int | None:
        """The rating of the puzzle that `line` solves. Without one, it is graded by how many levels miss it."""
        return None

    def pass_turn(self, state: S) -> S | None:
        """The same position with the next side to move, to show its threat. None if that makes no sense here.

        Without this method, the host shows what follows a waiting move.
        """
        return None

    def first_move_number(self, start: S) -> int:
        """The number of the game's first move, which need not be 1 after a position has been set up."""
        return 1

    def pieces(self) -> Mapping[str, str]:
        """What can be put on the board to set up a position: each piece's key, of one character, and its name.

        With any pieces, `place` and `position_option` are needed too, and the game must have a `position` option.
        """
        return {}

    def place(self, state: S, target: str, piece: str | None) -> S:
        """The state with the piece of this key on one of the view's targets, or with None, nothing there.

        It is only drawn, never played from, so it need not be legal.
        """
        raise NotImplementedError

    def position_option(self, state: S, seat: int) -> str:
        """The value of the `position` option that starts a game in this state, with `seat` to move."""
        raise NotImplementedError
