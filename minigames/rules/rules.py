"""What a game is: its states, its moves and its end."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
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
    """How a game ended. A payoff is from 0, for a loss, to 1, for a win. The higher payoff has the better place."""

    payoffs: tuple[float, ...]
    reason: str
    scores: tuple[int, ...] | None = None
    """The points that decided the game, or a solo game's score."""
    stake: int = 1
    """What the win is worth, such as 2 for a gammon."""
    termination: Termination = "normal"
    """`resignation`, `agreement`, `time`, `abandonment` or `abort`; or `normal` if the moves ended the game."""

    @classmethod
    def win(cls, seat: int | Sequence[int], reason: str, *, seats: int = 2, stake: int = 1) -> Self:
        """One seat wins, or all the seats of one team do, and the others lose."""
        winners = seat if isinstance(seat, Sequence) else (seat,)
        payoffs = () if isinstance(seat, str) else tuple(int(other in winners) for other in range(seats))
        if winners and seats > 1 and 1 not in payoffs:
            raise ValueError(
                f"the winner must be a seat's index, from 0 to {seats - 1}, and not {seat!r} "
                "(give seats=N unless there are two)"
            )
        return cls(payoffs=payoffs, reason=reason, stake=stake)

    @classmethod
    def draw(cls, reason: str, *, seats: int = 2) -> Self:
        """Nobody wins."""
        return cls(payoffs=(1 / max(seats, 2),) * seats, reason=reason)

    @classmethod
    def ranked(cls, scores: Sequence[int], reason: str, *, lowest_wins: bool = False) -> Self:
        """The seats finish in the order of their scores, which are whole numbers.

        Payoffs fall evenly from 1, for the best, to 0.
        """
        order = sorted(set(scores), reverse=lowest_wins)
        tied = 1 / max(len(scores), 2)
        payoffs = tuple(order.index(score) / (len(order) - 1) if order[1:] else tied for score in scores)
        return cls(payoffs=payoffs, reason=reason, scores=tuple(scores))

    @classmethod
    def solo(cls, score: int, reason: str, *, won: bool = False) -> Self:
        """A game for one ends with a score, of which more is better. `won` says that it reached a goal as well."""
        return cls(payoffs=(int(won),), reason=reason, scores=(score,))

    def value(self, seat: int) -> float:
        """The number that `seat` plays to maximise.

        It is the score of a solo game that has one. Otherwise it runs from minus the stake, for a payoff of 0, to
        plus the stake, for a payoff of 1.
        """
        if self.scores and len(self.payoffs) == 1:
            return self.scores[0]
        return self.stake * (2 * self.payoffs[seat] - 1)

    def places(self, teams: Sequence[Sequence[int]] = ()) -> tuple[int, ...]:
        """Each seat's place, from 1. Tied sides share one, as in 1, 2, 2, 4, and each of `teams` is one side.

        Below first place, sides with equal payoffs are ranked by their scores, if the payoffs follow the scores.
        """
        sides = teams or [(seat,) for seat in range(len(self.payoffs))]
        direction, best = score_direction(self), max(self.payoffs)
        scores = self.scores or (0,) * len(self.payoffs)

        def merit(side: Sequence[int]) -> tuple[float, int]:
            payoff = self.payoffs[side[0]]
            return payoff, 0 if payoff == best else direction * sum(scores[seat] for seat in side)

        merits = [merit(side) for side in sides]
        places = {seat: 1 + sum(other > merit(side) for other in merits) for side in sides for seat in side}
        return tuple(places[seat] for seat in sorted(places))


def score_direction(outcome: Outcome) -> int:
    """1 if a higher payoff always goes with a higher score, -1 if with a lower, and 0 if neither or both hold."""
    seats = list(zip(outcome.payoffs, outcome.scores or (), strict=False))
    signs = {
        (one[1] > other[1]) - (one[1] < other[1]) for one in seats for other in seats if one[0] > other[0]
    }
    return signs.pop() if len(signs) == 1 else 0


@frozen(kw_only=True)
class RoundEnd:
    """The end of a trick or a deal, at which the host pauses."""

    kind: Literal["trick", "deal"]
    """A deal is any part of a game that is scored before play starts afresh. Its last trick counts as `deal`."""
    text: str
    """A sentence that every seat may read, such as "West takes the trick."."""
    shown: Any = None
    """The state to draw during the pause, such as the trick with its last card. By default, the state that follows."""
    standing: tuple[int, ...] | None = None
    """Each seat's total so far. A deal must give it."""
    lowest_wins: bool = False
    """True if a low total is a good one."""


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

    def round_end(self, state: S, move: str, after: S) -> RoundEnd | None:
        """The trick or the deal that ended when `move` led from `state` to `after`, if one did."""
        return None

    def draws_on_time(self, state: S, seat: int) -> bool:
        """Whether the game is drawn, and not lost, if the clock of `seat` runs out in this state."""
        return False

    def forfeit_stake(self, state: S, seat: int) -> int:
        """What `seat` loses by resigning or running out of time in this state, such as the value of a cube."""
        return 1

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

        With this, the free opponent searches by alpha-beta, or by expectimax where there are dice. Beside `sample`,
        it cuts its playouts short. Where stakes vary, 100 is one point.
        """
        raise NotImplementedError

    def features(self, state: S, seat: int) -> Sequence[float]:
        """Numbers about an unfinished state as `seat` sees it, such as its mobility. There are always equally many.

        `state` is what that seat observes, whether or not it is to move. What each number is worth is learned.
        """
        raise NotImplementedError

    def prior(self, state: S, moves: Sequence[str]) -> Sequence[float]:
        """How promising each of the legal `moves` is, as a weight. The free opponent tries the heavier ones first.

        It does not search a move of weight 0, so give that only to one that is never the sole good move.
        """
        raise NotImplementedError

    def playout_move(self, state: S, moves: Sequence[str], random: Random) -> str:
        """One of the legal `moves`, chosen quickly for the free opponent's playouts. Take any chance from `random`."""
        raise NotImplementedError


def teams_of(rules: Rules[Any]) -> tuple[tuple[int, ...], ...]:
    """Every seat, in teams of one or more."""
    return tuple(map(tuple, rules.teams)) or tuple((seat,) for seat in range(len(rules.seats)))


def draw_payoff(rules: Rules[Any]) -> float:
    return 1 / max(len(teams_of(rules)), 2)


def defines(rules: object, method: str) -> bool:
    """Whether some rules, or a class of them, have an optional method of their own or from the kit."""
    own = getattr(rules if isinstance(rules, type) else type(rules), method, None)
    return callable(own) and not re.match(r"minigames\.(?!kit\.)", getattr(own, "__module__", ""))


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
