"""What the coach is asked, and its answers in one form."""

from collections.abc import Sequence
from typing import NamedTuple

from minigames import Alternative, Decision
from minigames.contract import line_of
from minigames.protocols.engines import EngineOpponent

from ..play.match import Match
from ..play.new_game import level_named
from ..play.requests import search_request
from ..plugins.registry import COACH, Registry
from ..worker.searches import SearchRequest

SECONDS_PER_EFFORT = 0.1
"""The seconds for each unit of effort, for an opponent that can be limited only by time."""
TIME_LIMIT_FACTOR = 10
"""Fixed work may take this many times the opponent's usual budget, so that a busy machine does not cut it short."""
INTERPRETED_SLOWDOWN = 40


class Weighed(NamedTuple):
    """A move, with the coach's score and line for it."""

    line: tuple[str, ...]
    score: float | None
    """The mover's expected payoff."""
    evaluation: str = ""

    @property
    def move(self) -> str:
        return self.line[0]


def weighed_moves(decision: Decision) -> list[Weighed]:
    """Best first."""
    moves: list[Decision | Alternative] = [decision, *decision.alternatives]
    return [Weighed(line_of(one), one.score, one.evaluation) for one in moves]


def is_proved(score: float | None) -> bool:
    return score in (0, 1)


class Question(NamedTuple):
    """A search of fixed size, in the position after `ply` moves and then those of `after`."""

    ply: int
    effort: int
    """In multiples of the opponent's `review_nodes`."""
    among: tuple[str, ...] = ()
    lines: int = 1
    after: tuple[str, ...] = ()


class Coach:
    """The opponent that judges a game."""

    def __init__(self, match: Match, registry: Registry, name: str | None = None) -> None:
        """`name` is a level or another opponent. By default it is the game's own coach."""
        self.match, self.registry = match, registry
        self.id = level_named(registry, match.installed, name) if name else ""
        self.opponent, _ = registry.opponent(match.installed, self.id or COACH)
        self._nodes = self.opponent.review_nodes
        if self._nodes and not isinstance(self.opponent, EngineOpponent) and match.installed.is_interpreted:
            self._nodes = max(1, self._nodes // INTERPRETED_SLOWDOWN)

    def fixed_request(self, question: Question) -> SearchRequest:
        budget, request = self.opponent.budget, self._request(question.ply, question.lines, question.after)
        task, effort = request.task._replace(among=question.among), question.effort
        if self._nodes:
            # An outside engine may not know how to count nodes, and would then use all of its time.
            factor = 1 if isinstance(self.opponent, EngineOpponent) else TIME_LIMIT_FACTOR
            task = task._replace(nodes=self._nodes * effort, seconds=budget.seconds * factor * effort)
        elif not (budget.depth or budget.nodes):
            task = task._replace(seconds=SECONDS_PER_EFFORT * effort)
        return request._replace(task=task)

    def timed_request(self, lines: int, seconds: float, after: Sequence[str] = ()) -> SearchRequest:
        """A search of the match's present position, whose findings stream in."""
        request = self._request(len(self.match.moves), lines, after)
        return request._replace(task=request.task._replace(seconds=seconds, stream=True))

    def _request(self, ply: int, lines: int, after: Sequence[str]) -> SearchRequest:
        request = search_request(self.match, self.registry, self.id or COACH, ply=ply)
        task = request.task._replace(lines=lines, moves=[*request.task.moves, *after])
        return request._replace(task=task, legal=None if after else request.legal)
