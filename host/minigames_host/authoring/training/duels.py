"""Matches between two players on every core, and what their rounds add up to."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import log10, sqrt
from statistics import fmean
from typing import TypeVar

from attrs import define, field

from ...arena.game_process import Job
from ...arena.runners import Runner
from ...errors import HostError
from .jobs import Player, Round, Subject, duel, job

R = TypeVar("R")

BATCH_SECONDS = 1.0
PROCESS_ENDED = "ended with status 1"
"""In the runner's error, when a job's watchdog has had to end its process."""
Z_95 = 1.96


@define
class Duel:
    """From A's side. It has figures only once it has a round."""

    rounds: list[Round] = field(factory=list)

    @property
    def games(self) -> int:
        return sum(one.games for one in self.rounds)

    @property
    def plies_a_game(self) -> float:
        return max(1, sum(one.plies for one in self.rounds)) / self.games

    @property
    def score(self) -> float:
        return fmean(one.score for one in self.rounds)

    @property
    def cautious_score(self) -> float:
        """With a won and a lost round added, as in Agresti and Coull's interval, so that a few rounds prove little."""
        return (sum(one.score for one in self.rounds) + 1) / (len(self.rounds) + 2)

    @property
    def error(self) -> float:
        """The standard error of `cautious_score`."""
        centre = self.cautious_score
        return sqrt(0.5 + sum((one.score - centre) ** 2 for one in self.rounds)) / (len(self.rounds) + 1)

    @property
    def lead(self) -> float:
        """In standard errors."""
        return (self.cautious_score - 0.5) / self.error

    def rating_gap(self, errors: float = 0) -> float:
        """At so many standard errors from the score. Half a game is added to each side, so a sweep gives a number."""
        points = self.games * min(max(self.score + errors * self.error, 0), 1)
        return 400 * log10((points + 0.5) / (self.games - points + 0.5))


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """With its standard error. That of a single value is taken to be as large as the value."""
    mean, count = fmean(values), len(values)
    if count == 1:
        return mean, abs(mean)
    return mean, sqrt(sum((value - mean) ** 2 for value in values) / (count - 1) / count)


@define
class Crew:
    """The processes of one run."""

    runner: Runner
    subject: Subject
    tick: Callable[[], object]
    """Called whenever a job has ended."""

    def run(self, jobs: Iterable[Job[R]]) -> Iterator[R]:
        heard_at = time.monotonic()
        try:
            for result in self.runner.run(jobs):
                heard_at = time.monotonic()
                yield result
                self.tick()
        except HostError as error:
            if PROCESS_ENDED in str(error) and time.monotonic() - heard_at > self.subject.grace:
                raise HostError(
                    f"the code of {self.subject.game} did not return within {self.subject.grace:g} s, "
                    "and could not be interrupted"
                ) from None
            raise

    def duel(
        self,
        a: Player,
        b: Player | None,
        *,
        opening_plies: int,
        goes_on: Callable[[Duel], bool],
        until: float,
        batch: float = BATCH_SECONDS,
    ) -> Duel:
        """Rounds are begun while `goes_on`, and those that are unfinished at `until` are dropped."""
        played = Duel()

        def jobs() -> Iterator[Job[list[Round]]]:
            while (left := until - time.monotonic()) > 0 and goes_on(played):
                yield job(self.subject, left, duel, a, b, opening_plies, min(batch, left), left)

        for rounds in self.run(jobs()):
            played.rounds += rounds
        return played
