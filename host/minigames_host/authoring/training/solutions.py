"""The lines that solve a position as a puzzle: every move that must be accepted, until the gain is plain."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import frozen

from ...play.match import Match
from .selfplay import after

Line = tuple[str, ...]

WINNING, NOT_WINNING, MARGIN = 0.7, 0.62, 0.25
"""The solution must score at least the first, and every other move at most the second and less by the third."""
NOT_PROVED = 0.88
"""Where the task is to win in so many moves, another move may score up to this."""
LONGEST_SOLUTION, WIN_IN_TWO = 12, 3
"""In plies."""
MOST_BRANCHES, MOST_LINES = 3, 12
"""How many moves that the search finds may be accepted at one step, and how many lines in all."""
LATER_SHARE = 0.4
"""The searches for a solution's later moves are this much smaller, since less is left to see."""


class Found(NamedTuple):
    line: Line
    score: float

    @property
    def move(self) -> str:
        return self.line[0]


@frozen
class Solver:
    start: Match
    search: Callable[[Match, float, int], list[Found]]
    """Given a position, an effort and a number of lines."""
    effort: float
    proved: bool
    quickest: bool

    def solutions(self, match: Match) -> list[Line]:
        """Every accepted line that passes through `match`, with the main one first. Empty if it makes no puzzle."""
        played = tuple(match.moves[len(self.start.moves) :])
        lines: list[Line] = []
        for found in self._choices(match, played):
            more = self._through(after(match, found.line[:1]), played, found)
            lines += more
            if not more or len(lines) > MOST_LINES:
                return []
        # The task names the number of moves, so each line must bear it out.
        ends = (len(line) if after(match, line[len(played) :]).outcome else None for line in lines)
        return [] if lines[1:] and len(set(ends)) > 1 else lines

    def _choices(self, match: Match, played: Line) -> list[Found]:
        """The moves that must be accepted. Empty if there are too many, or none wins."""
        effort = self.effort * (LATER_SHARE if played else 1)
        for count in (2, MOST_BRANCHES + 1):
            found = self.search(match, effort, count)
            best = found[0]
            if played and wins_at_once(match, best.move):
                return [best]  # the host accepts any move that wins at once
            if best.score < (1 if self.proved else WINNING):
                return []
            runs_to_the_end = self._runs_to_the_end(played, best)
            if (
                played
                and self.quickest
                and not runs_to_the_end
                and (gains := self._gaining(match, played, best))
            ):
                return gains
            if runs_to_the_end and (played or self.quickest):
                good = [one for one in found if one.score == 1 and len(one.line) <= len(best.line)]
            elif runs_to_the_end and self.start.analyst.knows_gains:
                good = [one for one in found if one.score > NOT_PROVED]
            else:
                good = [one for one in found if not falls_short(one.score, best.score)]
            if not played and good[1:]:
                return []
            # A search ends once all its lines are proved, and may then have missed a quicker win.
            is_thorough = found[-1].score < 1 or len(best.line) <= WIN_IN_TWO
            if (len(good) < len(found) and is_thorough) or (played and len(found) < count):
                return good
        return []

    def _through(self, match: Match, earlier: Line, found: Found) -> list[Line]:
        """The lines that go on from the solver's move in `found`, which `match` ends with."""
        start, played = self.start, (*earlier, found.move)
        if match.outcome:
            return [played] if match.outcome.payoffs[start.mover()] == 1 else []
        if not self._runs_to_the_end(earlier, found) and self._gains(played):
            return [played] if earlier else []
        # Only the game can say that a gain is plain. If it does not, a line may stop wherever it cannot go on.
        stopped = [] if start.analyst.knows_gains else [played]
        if len(played) + 1 >= LONGEST_SOLUTION or len(found.line) < 2 or match.turn == start.turn:
            return stopped
        later = after(match, found.line[1:2])
        if later.outcome and not stopped:
            return [(*played, found.line[1])] if later.outcome.payoffs[start.mover()] == 1 else []
        return (self.solutions(later) if later.turn == start.turn else []) or stopped

    def _runs_to_the_end(self, played: Line, found: Found) -> bool:
        return found.score == 1 and len(played) + len(found.line) < LONGEST_SOLUTION

    def _gaining(self, match: Match, played: Line, best: Found) -> list[Found]:
        """Each move that takes a gain at once, with the best one first."""
        moves = sorted(match.position.legal, key=lambda move: move != best.move)
        return [Found((move,), min(best.score, NOT_PROVED)) for move in moves if self._gains((*played, move))]

    def _gains(self, line: Line) -> bool:
        return bool(self.start.analyst.gain(self.start.position.state, line))


def falls_short(score: float, best: float) -> bool:
    return score <= min(NOT_WINNING, best - MARGIN)


def stands_alone(found: Sequence[Found]) -> bool:
    return len(found) > 1 and found[0].score >= WINNING and falls_short(found[1].score, found[0].score)


def wins_at_once(match: Match, move: str) -> bool:
    outcome = match.rules.outcome(match.rules.play(match.position.state, move))
    return outcome is not None and outcome.payoffs[match.mover()] == 1
