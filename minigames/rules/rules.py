"""What a game is: its states, its moves and its end."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Literal, Self, TypeVar

from attrs import frozen

S = TypeVar("S")

Termination = Literal["normal", "resignation", "agreement", "time", "abandonment", "abort"]


class IllegalMove(ValueError):
    """A move that the rules refuse. The message tells the player why."""


class UnreadableMove(IllegalMove):
    """Text that is not a move at all."""


class AmbiguousMove(IllegalMove):
    """Text that could mean more than one legal move."""


class IncompleteMove(AmbiguousMove):
    """Text that is the first step of a move. The host asks for the rest, and parses the two with a space between."""


@frozen(kw_only=True)
class Outcome:
    """How a game ended. A seat's payoff is 1 for a win, 0 for a loss, and between for a draw."""

    payoffs: tuple[float, ...]
    reason: str
    scores: tuple[int, ...] | None = None
    termination: Termination = "normal"
    """`resignation`, `agreement`, `time`, `abandonment` or `abort`; or `normal` if the moves ended the game."""

    @classmethod
    def win(cls, seat: int | Sequence[int], reason: str, *, seats: int = 2) -> Self:
        """One seat wins, or all the seats of one team do, and the others lose."""
        winners = seat if isinstance(seat, Sequence) else (seat,)
        return cls(payoffs=tuple(int(other in winners) for other in range(seats)), reason=reason)

    @classmethod
    def draw(cls, reason: str, *, seats: int = 2) -> Self:
        """Nobody wins."""
        return cls(payoffs=(1 / max(seats, 2),) * seats, reason=reason)


@frozen(kw_only=True)
class Timer:
    """A deadline in real time: `move` is played after `seconds`. Other moves do not put it off."""

    seconds: float
    move: str


class Rules(ABC, Generic[S]):
    """A game's rules, as pure functions of an immutable state that compares by value.

    A game with options gets them as its constructor's one argument, and refuses a bad
    combination by raising ValueError. `str(state)` is the position as scripts see it.
    """

    seats: tuple[str, ...] = ("First", "Second")
    """The names of the one to eight sides."""

    teams: tuple[tuple[int, ...], ...] = ()
    """The seats that win or lose together, such as `((0, 2), (1, 3))`. By default each plays for itself."""

    notices: tuple[str, ...] = ()
    """What the player should be told about the options, such as a position that was adjusted."""

    help: str = ""
    """How to play under these options, if that differs from `Game.help`."""

    unlisted_moves: bool = False
    """True if `parse` may accept moves that `moves` does not list, such as any word. `moves` then lists a few."""

    @abstractmethod
    def start(self, seed: int) -> S:
        """The first state. Any chance in the game comes from `seed`, through `Chance`."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """The seat to move. Turns need not alternate."""

    @abstractmethod
    def moves(self, state: S) -> Sequence[str]:
        """The legal moves, in a stable order. There are none exactly when the game is over."""

    @abstractmethod
    def play(self, state: S, move: str) -> S:
        """The state after `move`, which is always one of `moves(state)`, or else one that `parse` returned."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """The result, or None while the game goes on."""

    def parse(self, state: S, text: str) -> str:
        """The legal move that a person means by `text`; raises IllegalMove with the reason otherwise.

        It is asked only while the game goes on. The default forgives case and spacing.
        """
        moves = self.moves(state)
        if text in moves:
            return text
        matches = [move for move in moves if _squeezed(move) == _squeezed(text)]
        if len(matches) > 1:
            raise AmbiguousMove(f"{text.strip()} could be {' or '.join(matches)}")
        if not matches:
            examples = ", ".join(moves[:3]) + (", ..." if len(moves) > 3 else "")
            raise IllegalMove(f"{text.strip()} is not a legal move (try {examples})")
        return matches[0]

    def split_moves(self, text: str) -> Sequence[str]:
        """The moves in a pasted list, each as `parse` reads it. It is asked about text that is not one legal move.

        The default splits at spaces, commas and semicolons, and drops move numbers such as `12.`.
        """
        return re.sub(r"(?<!\S)\d+\.+|[,;]", " ", text).split()

    def describe(self, state: S, move: str) -> str:
        """A legal move as people write it, such as SAN in chess. `parse` must read it back."""
        return move

    def observe(self, state: S, seat: int | None) -> S:
        """The state with everything blanked that `seat` (None for an onlooker) may not know."""
        return state

    def sample(self, observed: S, seat: int, seed: int) -> S:
        """A whole state, drawn at random from `seed`, that `seat` would observe as `observed`.

        Defining this gives a game with hidden information the free opponent, hints and reviews.
        """
        raise NotImplementedError

    def is_public(self, state: S, move: str) -> bool:
        """In a game with hidden information, whether everyone sees this move, as they see a card played face up."""
        return False

    def timer(self, state: S) -> Timer | None:
        """The deadline in this state, for a game in real time."""
        return None

    def draws_on_time(self, state: S, seat: int) -> bool:
        """Whether the game is drawn, and not lost, if the clock of `seat` runs out in this state."""
        return False

    def times_repeated(self, state: S) -> int:
        """How often this position has occurred before, if repetition can draw. The host then warns the player."""
        return 0

    def play_on(self, state: S) -> S | None:
        """A finished state with its draw waived, such as one by repetition, so that analysis can go on.

        None if the end is final. The game also needs an option `play_on`, from 0 to at least 10,000, under which
        the draws before that ply are waived: a line is saved and searched with it.
        """
        return None

    def evaluate(self, state: S, seat: int) -> float:
        """How good an unfinished state is for `seat`: 0 is level, and 100 a clear advantage.

        With this, the free opponent searches by alpha-beta, or by expectimax where there are dice.
        """
        raise NotImplementedError


def teams_of(rules: Rules[Any]) -> tuple[tuple[int, ...], ...]:
    """Every seat, in teams of one or more."""
    return tuple(map(tuple, rules.teams)) or tuple((seat,) for seat in range(len(rules.seats)))


def draw_payoff(rules: Rules[Any]) -> float:
    return 1 / max(len(teams_of(rules)), 2)


def defines(rules: object, method: str) -> bool:
    """Whether some rules, or a class of them, have their own version of an optional method."""
    own = getattr(rules if isinstance(rules, type) else type(rules), method, None)
    return callable(own) and not getattr(own, "__module__", "").startswith("minigames.")


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
