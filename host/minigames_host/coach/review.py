"""The review of a whole game. It works from the last move to the first, so that it knows the result of each move."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress

from attrs import evolve

from minigames import Decision
from minigames.game import can_sample
from minigames.rules.simultaneous import authors_rules

from ..errors import HostError
from ..play.match import Match
from ..storage.reviews import MoveReview, Review
from ..storage.store import Store
from .judgements import judge
from .own_mistakes import keep_mistakes
from .searches import Coach, Question, Weighed
from .weighing import MoveScorer, Unanswered


def why_no_coach(match: Match) -> str:
    """Empty if the coach can judge this game's positions."""
    if match.game.hidden_information and not can_sample(authors_rules(match.rules)):
        return f"{match.game.title} hides information, so it has no review"
    return "" if match.installed.coach else f"{match.game.title} has no opponent to review it"


def why_no_review(match: Match) -> str:
    """Empty if the game can be reviewed."""
    if reason := why_no_coach(match):
        return reason
    if not match.outcome and not match.header.imported:
        return "a game is reviewed once it is over"
    return "" if match.moves else "there are no moves to review"


def require_reviewable(match: Match) -> None:
    if reason := why_no_review(match):
        raise HostError(reason)


class GameReview:
    """Filled in by answering its `questions` in any order, until it is `done`."""

    def __init__(self, coach: Coach) -> None:
        """It starts from the game's stored review, unless another coach than that review's is named."""
        self.coach, self.match = coach, coach.match
        require_reviewable(self.match)
        stored = self.match.review
        self.moves: list[MoveReview | None] = [None] * len(self.match.moves)
        self.unjudged = len(self.moves)
        """How many of the first moves are still None."""
        self.coach_id = coach.id
        if stored and coach.id in ("", stored.coach):
            self.moves, self.unjudged, self.coach_id = list(stored.moves), 0, stored.coach
        self._scorer = MoveScorer(self.match)
        self._next_best: Weighed | None = None
        self._prepared: set[int] = set()

    @property
    def done(self) -> bool:
        return not self.unjudged

    def questions(self) -> Iterator[Question]:
        """The most urgent first. Those about earlier moves anticipate what will be needed. Some may repeat."""
        for ply in reversed(range(self.unjudged)):
            if ply in self._prepared and ply + 1 < self.unjudged:
                continue
            try:
                next_best = self._known_best() if ply + 1 == self.unjudged else self._scorer.survey(ply + 1)
                self._scorer.weigh(ply, self.match.moves[ply], next_best)
                self._prepared.add(ply)
            except Unanswered as missing:
                yield missing.question
                try:
                    self._scorer.survey(ply)
                except Unanswered as own:
                    yield own.question

    def add(self, question: Question, decision: Decision) -> None:
        self._scorer.answers[question] = decision
        with suppress(Unanswered):
            while self.unjudged:
                ply = self.unjudged - 1
                verdict = self._scorer.weigh(ply, self.match.moves[ply], self._known_best())
                self.moves[ply] = judge(self.match, ply, verdict)
                self.unjudged, self._next_best = ply, verdict.best

    def keep(self, store: Store | None, *, must_store: bool = False) -> None:
        """Put the finished review in the match. If the game is the player's own, store it and their mistakes."""
        match = self.match
        review = Review(coach=self.coach_id, moves=tuple(filter(None, self.moves)))
        is_new = review != match.review
        match.header = evolve(match.header, review=review)
        if store is None or match.stored_id is None:
            return
        # The game may be gone or another's, or the store read-only. The review can always be made again.
        with nullcontext() if must_store else suppress(HostError), store.transaction():
            record = store.games.load(match.stored_id).state.record
            if review.is_of(record.moves):
                if is_new:
                    store.games.annotate(match.stored_id, evolve(record, review=review))
                keep_mistakes(store, match, review)

    def _known_best(self) -> Weighed | None:
        """The best play in the position after the last unjudged move."""
        if self.unjudged == len(self.moves) and not self.match.position.outcome:
            return self._scorer.survey(self.unjudged)
        return self._next_best
