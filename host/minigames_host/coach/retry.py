"""Another try at a move that the review found fault with."""

from collections.abc import Iterator
from contextlib import suppress

from minigames import Decision

from ..storage.reviews import MoveReview
from .judgements import judge
from .searches import Coach, Question, Weighed
from .weighing import MoveScorer, Unanswered


class Retry:
    """A move counts as right if the review would not have marked it."""

    def __init__(self, coach: Coach, ply: int, original: MoveReview, move: str) -> None:
        self.coach, self._ply, self._move = coach, ply, move
        self._better = Weighed(original.better, original.best_score)
        self._scorer = MoveScorer(coach.match)
        self.result: MoveReview | None = None
        if move == original.move:
            self.result = original
        elif move == self._better.move:
            self.result = MoveReview(move=move, best_score=original.best_score, score=original.best_score)

    @property
    def done(self) -> bool:
        return self.result is not None

    def questions(self) -> Iterator[Question]:
        try:
            if not self.done:
                self._judge()
        except Unanswered as missing:
            yield missing.question

    def add(self, question: Question, decision: Decision) -> None:
        self._scorer.answers[question] = decision
        with suppress(Unanswered):
            self._judge()

    def _judge(self) -> None:
        verdict = self._scorer.weigh_against(self._ply, self._move, self._better)
        self.result = judge(self.coach.match, self._ply, verdict)
