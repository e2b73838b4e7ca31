"""Scores a played move. Every position gets a quick search, and deeper ones confirm a mistake before it is reported."""

from functools import cache
from typing import NamedTuple

from minigames import Decision

from ..play.match import Match
from .lines import position_after
from .searches import Question, Weighed, is_proved, weighed_moves

QUICK, MEDIUM, DEEP, DEEPEST = 1, 2, 4, 12
"""The effort of each kind of search, from the quickest."""
SUSPECT_LOSS = 0.04
"""A move that seems to lose this much is searched again."""
CLEAR_LOSS = 0.3
"""A move that seems to lose this much is clearly a mistake, so a search of medium effort confirms it."""
CLOSE_CALLS = (0.06, 0.12)
"""A loss between these may or may not be a mistake. Deeper searches often find more of it, so the deepest decides."""
LONGEST_LINE = 60


class Unanswered(Exception):
    """A move cannot be weighed until the coach has answered this question."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Verdict(NamedTuple):
    best: Weighed
    played: Weighed
    """It is `best` itself if no move was better."""
    verified: bool = False
    """Whether the two have been compared by a deeper search."""


def _verified(better: Weighed, played: Weighed) -> Verdict:
    return Verdict(max(played, better, key=lambda one: one.score or 0), played, verified=True)


def _is_suspect(best: float, played: float) -> bool:
    return best - played >= SUSPECT_LOSS or (best > played and (best == 1 or played == 0))


class MoveScorer:
    """Scores moves from the coach's answers so far. The result never depends on the order in which the answers came."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.answers: dict[Question, Decision] = {}
        self._position_after = cache(lambda ply, move: position_after(match, match.positions[ply], move))

    def survey(self, ply: int) -> Weighed:
        """The quick search of one position."""
        return self._ask(Question(ply, QUICK))[0]

    def weigh(self, ply: int, move: str, next_best: Weighed | None) -> Verdict:
        """Weigh `move` in the position after `ply` moves. Raises Unanswered.

        `next_best` is the best play in the position that it leads to, as far as the later positions have shown.
        """
        best, later = self.survey(ply), self._score_from_reply(ply, move, next_best)
        if len(self.match.positions[ply].legal) == 1 and not self.match.rules.unlisted_moves:
            return Verdict(later or best, later or best)
        if best.move == move or best.score is None:
            quick = later or (best if best.move == move else Weighed((move,), None))
        elif later:
            quick = later
        else:
            best, quick = self._compare(ply, best, move, QUICK)
        if best.score is None or quick.score is None:
            return Verdict(best, quick)
        if _is_suspect(best.score, quick.score):
            effort = MEDIUM if best.score - quick.score >= CLEAR_LOSS else DEEP
            return self._settled(ply, self._verify(ply, move, best, later, effort))
        return Verdict(quick if best.move == move or quick.score > best.score else best, quick)

    def weigh_against(self, ply: int, move: str, alternative: Weighed) -> Verdict:
        """Weigh `move` against one that is known to be good. Raises Unanswered."""
        return _verified(*self._compare(ply, alternative, move, DEEP))

    def _verify(self, ply: int, move: str, best: Weighed, later: Weighed | None, effort: int) -> Verdict:
        alternative = best if best.move != move else self._best_other(ply, move, MEDIUM)
        if alternative.move != move:
            better, played = self._compare(ply, alternative, move, effort)
            if better.score is not None and _is_suspect(alternative.score or 0, better.score):
                # The alternative did badly in the deeper search, so a third move may be the best.
                alternative = self._best_other(ply, move, DEEP)
                if alternative.move not in (move, better.move):
                    better, played = self._compare(ply, alternative, move, DEEP)
            if alternative.move != move and better.score is not None and played.score is not None:
                if (
                    alternative.move == better.move
                    and is_proved(alternative.score)
                    and not is_proved(better.score)
                ):
                    better = alternative
                return _verified(better, _with_hindsight(played, later))
        # The coach knows of no other move, so it has not proved that they all lose.
        played = later or best._replace(line=(move,))
        return Verdict(played._replace(score=played.score or 0.01), played)

    def _settled(self, ply: int, verdict: Verdict) -> Verdict:
        best, played, verified = verdict
        if not verified or is_proved(best.score) or is_proved(played.score):
            return verdict
        if not CLOSE_CALLS[0] <= (best.score or 0) - (played.score or 0) < CLOSE_CALLS[1]:
            return verdict
        best, played = self._compare(ply, best, played.move, DEEPEST)
        return verdict if best.score is None or played.score is None else _verified(best, played)

    def _best_other(self, ply: int, move: str, effort: int) -> Weighed:
        """An opponent that knows nothing of `Turn.among` may still answer with `move`."""
        others = tuple(other for other in self.match.positions[ply].legal if other != move)
        return self._ask(Question(ply, effort, others))[0]

    def _compare(self, ply: int, alternative: Weighed, move: str, effort: int) -> tuple[Weighed, Weighed]:
        """Both moves at one depth. A score is None if there is no way to tell it."""
        pair = (alternative.move, move)
        found = {one.move: one for one in self._ask(Question(ply, effort, pair, lines=2))}
        if alternative.move in found and move in found:
            return found[alternative.move], found[move]
        better, played = (self._by_next_position(ply, one, max(QUICK, effort // 2)) for one in pair)
        return (better, played) if better and played else (alternative, Weighed((move,), None))

    def _by_next_position(self, ply: int, move: str, effort: int) -> Weighed | None:
        if (after := self._position_after(ply, move)) is None:
            return None
        reply = None if after.outcome else self._ask(Question(ply, effort, after=(move,)))[0]
        return self._score_from_reply(ply, move, reply)

    def _score_from_reply(self, ply: int, move: str, reply: Weighed | None) -> Weighed | None:
        """The score of `move` that follows from the best play in the next position, or None if none follows."""
        match, seat = self.match, self.match.mover(ply)
        if (after := self._position_after(ply, move)) is None:
            return None
        if after.outcome:
            return Weighed((move,), after.outcome.payoffs[seat])
        if reply is None or reply.score is None:
            return None
        line = (move, *reply.line)[:LONGEST_LINE]
        if after.turn in match.team_of(seat):
            return Weighed(line, reply.score, reply.evaluation)
        # With more than two sides, one's gain is not another's loss.
        return Weighed(line, 1 - reply.score, reply.evaluation) if len(match.teams) == 2 else None

    def _ask(self, question: Question) -> list[Weighed]:
        if question not in self.answers:
            raise Unanswered(question)
        return weighed_moves(self.answers[question])


def _with_hindsight(searched: Weighed, later: Weighed | None) -> Weighed:
    """Combine a move's score with what the later positions showed.

    A proof overrides any estimate, and a move that turned out well keeps the better score. Otherwise the deep search
    and the later positions count equally.
    """
    if later is None or later.score is None or searched.score is None or is_proved(searched.score):
        return searched
    if is_proved(later.score) or later.score > searched.score:
        return later
    refuting = later if later.score < searched.score - SUSPECT_LOSS else searched
    return refuting._replace(score=(searched.score + later.score) / 2)
