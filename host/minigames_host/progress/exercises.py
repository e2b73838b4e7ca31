"""A position to solve, with no screen: a step of a lesson, a puzzle, or one of the player's own mistakes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..coach.retry import Retry
from ..coach.review import why_no_coach
from ..coach.searches import Coach
from ..play.match import Match
from ..plugins.registry import Registry
from ..storage.reviews import MoveReview

Stage = Literal["open", "reply", "checking", "wrong", "solved"]


class Exercise:
    """A move is right if it goes on with one of the `solutions`, or wins at once.

    The driver acts by the `stage`: it calls `play` when that is "open", `reply` at "reply" and `again` at "wrong".
    At "checking" it runs `check`, and then calls `checked`.
    """

    def __init__(
        self, registry: Registry, match: Match, title: str, task: str, solutions: Sequence[Sequence[str]]
    ) -> None:
        self.registry, self.match, self.title, self.task = registry, match, title, task
        self.start, self.seat = len(match.moves), match.mover()
        self.stage: Stage = "open"
        self.misses, self.helped = 0, False
        self.explanation = ""
        """Shown once it is solved."""
        self.themes: Sequence[str] = ()
        """Shown after the explanation."""
        self.asks_coach = True
        """Whether the coach says what is wrong with a wrong move."""
        self.check: Retry | None = None
        self.is_undecided = False
        """Whether the move on the board is neither right nor wrong, since the coach could not tell."""
        self.objection = ""
        """What is wrong with the move on the board, where the coach is not asked."""
        self.report: Callable[[Exercise], str] = lambda _: ""
        """Stores the attempt after each miss, each hint and the solution, and returns a `footnote`."""
        self.footnote = ""
        self.share_line = ""
        self.drop: Callable[[], object] | None = None
        """Set where the player may say that it should never come back."""
        self._solutions = [tuple(line) for line in solutions]

    @property
    def last_move(self) -> str:
        return self.match.described()[-1]

    @property
    def fault(self) -> MoveReview | None:
        """What the coach holds against the wrong move on the board, if anything."""
        result = self.check.result if self.check else None
        return result if result and result.judgement else None

    def play(self, move: str) -> None:
        match, ply, expected = self.match, len(self.match.moves), self._continuation()
        match.play(move)
        if (match.outcome and match.outcome.payoffs[self.seat] == 1) or self._is_on_course():
            self._go_on()
        elif self.asks_coach and not why_no_coach(match):
            self.check = Retry(
                Coach(match, self.registry), ply, self._known_review(expected), match.moves[-1]
            )
            self.stage = "checking"
            self._check_move()
        else:
            self._miss()

    def reply(self) -> None:
        self.match.play(self._continuation()[0])
        self._go_on()

    def checked(self) -> None:
        """Call this when the coach has finished, or has failed."""
        self.stage = "wrong"

    def again(self) -> None:
        self.match.rewind(len(self.match.moves) - 1)
        self.stage, self.check, self.is_undecided = "open", None, False

    def hint(self) -> str:
        """The next move of the solution. The attempt then counts as helped."""
        if not self.helped:
            self.helped = True
            self._tell()
        return self._continuation()[0]

    def _check_move(self) -> None:
        """The move is known to be wrong, so the coach is asked only for the reason."""
        self.misses += 1
        self._tell()

    def _known_review(self, expected: tuple[str, ...]) -> MoveReview:
        return MoveReview(move="", better=expected)

    def _lines(self) -> Iterator[tuple[str, ...]]:
        """What is left of each solution that the moves so far have followed."""
        played = tuple(self.match.moves[self.start :])
        return (line[len(played) :] for line in self._solutions if line[: len(played)] == played)

    def _is_on_course(self) -> bool:
        return next(self._lines(), None) is not None

    def _continuation(self) -> tuple[str, ...]:
        return next(self._lines(), ())

    def _go_on(self) -> None:
        if self.match.outcome or not self._continuation():
            self.stage = "solved"
            self._tell()
        else:
            self.stage = "open" if self.match.turn == self.seat else "reply"

    def _miss(self) -> None:
        self.stage, self.misses = "wrong", self.misses + 1
        self._tell()

    def _tell(self) -> None:
        self.footnote = self.report(self)


class OwnMistake(Exercise):
    """A move counts as right if the review would not have marked it, so the coach decides."""

    def __init__(self, registry: Registry, match: Match, title: str, task: str, review: MoveReview) -> None:
        super().__init__(registry, match, title, task, [review.better[:1]])
        self._review = review

    def checked(self) -> None:
        result = self.check.result if self.check else None
        if self.fault:
            self._miss()
        elif result and result.score is not None:
            self.stage = "solved"
            self._tell()
        else:
            self.stage, self.is_undecided = "wrong", True

    def _check_move(self) -> None:
        """The move may yet be right, so it is not counted as a miss."""

    def _known_review(self, expected: tuple[str, ...]) -> MoveReview:
        return self._review


class Session(NamedTuple):
    """Exercises, one after another. Each is made when its turn comes."""

    exercises: Iterator[Exercise]
    ending: str
    """What to say when there are no more."""
