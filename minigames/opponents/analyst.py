"""The optional, game-specific parts of reviews and the analysis board."""

from collections.abc import Mapping, Sequence
from typing import Generic

from ..rules.rules import Rules, S


class Analyst(Generic[S]):
    """Puts mistakes into the game's own words, and changes positions in ways that the rules do not.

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
