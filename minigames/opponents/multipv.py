"""The search for the best several moves of a position (MultiPV), and its report."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from math import inf
from typing import Any

from attrs import Factory, evolve, field, frozen

from .deepening import Deepening
from .opponent import Alternative, Decision, Note, Turn


class OutOfBudget(Exception):
    """A search must stop, and keep the result of the last depth that it finished."""


@frozen(kw_only=True)
class Finding:
    """What a search found about one move."""

    line: tuple[str, ...]
    """The move, and the best play after it."""
    score: float
    """For the mover, in the search's own units."""
    payoff: float = field(default=Factory(lambda self: self.score, takes_self=True))
    """As `Decision.score`. By default it is the score, which must then be from 0 to 1."""
    evaluation: str = ""
    """As `Decision.evaluation`."""
    proved: bool = False
    """Whether the payoff is certain with best play."""
    mate: int | None = None
    """The winner's moves to a forced win, if the search counts them. Negative if the mover loses."""
    depth: int = 0
    nodes: int = 0

    @property
    def move(self) -> str:
        return self.line[0]


def decision_from(
    findings: Sequence[Finding], *, summary: str = "", notes: Iterable[Note] = (), idea: str = ""
) -> Decision:
    """The first finding's move, with the others as its alternatives."""
    best, *others = findings
    return Decision(
        move=best.move,
        score=best.payoff,
        summary=summary,
        notes=tuple(notes),
        alternatives=tuple(
            Alternative(move=other.move, score=other.payoff, line=other.line, evaluation=other.evaluation)
            for other in others
        ),
        line=best.line,
        evaluation=best.evaluation,
        depth=best.depth or None,
        idea=idea,
    )


class MultiPV(ABC):
    """Finds the best `turn.lines` moves of `turn.among`, a ply deeper at a time. A subclass defines `search`.

    `moves` are the legal moves in the order to try them, by default the rules' own. Pass a `deepening` to use
    other cores.
    """

    def __init__(
        self, turn: Turn[Any], *, deepest: int, moves: Iterable[str] = (), deepening: Deepening | None = None
    ) -> None:
        legal = dict.fromkeys(moves or turn.rules.moves(turn.state))
        self.turn = turn
        self.deepening = deepening or Deepening(turn.budget)
        self.moves = [move for move in dict.fromkeys(turn.among) if move in legal] or list(legal)
        """The moves to weigh, with the best of the last depth first."""
        self.best: list[Finding] = []
        """The best so far at this depth."""
        self.final: dict[str, Finding] = {}
        """By move, the findings that no depth can change. Those moves are not searched again."""
        self.depth = 0
        self.finished = False
        """Set it to make this depth the last."""
        self._deepest = deepest

    @abstractmethod
    def search(self, move: str, depth: int, floor: float) -> Finding | None:
        """Search one move, `depth` plies deep with itself. If it scores no more than `floor`, None will do.

        The floor is minus infinity until there are enough lines. Raise OutOfBudget to stop, but never at depth 1.
        """

    def report(self, findings: list[Finding]) -> Decision:
        """The decision for one depth's findings. Override it to add a summary, notes or an idea."""
        return decision_from(findings)

    def is_final(self, finding: Finding) -> bool:
        """Whether a move needs no deeper search. Deepening ends once that is true of all the best moves."""
        return finding.proved and finding.payoff in (0, 1)

    def candidates(self) -> Iterable[str]:
        """The moves to search at this depth. They are taken one by one, so the later ones may depend on `best`."""
        return self.moves

    def rank(self, depth: int) -> list[Finding]:
        """The best moves at one depth, best first. The others are only shown to be no better."""
        wanted = max(self.turn.lines, 1)
        self.best = []
        for move in self.candidates():
            floor = self.best[-1].score if len(self.best) == wanted else -inf
            if found := self.final.get(move) or self.search(move, depth, floor):
                if self.is_final(found):
                    self.final[move] = found
                if found.score > floor:
                    self.best = sorted([*self.best, found], key=lambda one: -one.score)[:wanted]
        self.moves = list(dict.fromkeys([*(found.move for found in self.best), *self.moves]))
        return self.best

    def must_stop(self, nodes: int) -> bool:
        """Whether the time or the budget's nodes are spent. Depth 1 always finishes, so that there is an answer."""
        return self.depth > 1 and (nodes >= self.deepening.node_limit or self.turn.expired())

    def rankings(self) -> Generator[list[Finding], None, None]:
        """The findings of each depth that is finished."""
        for findings in self.deepening.results(self._deepen, self._deepest):
            yield findings
            if self.finished or all(map(self.is_final, findings)):
                return

    def decisions(self) -> Iterator[Decision]:
        """The report of each depth that is finished, for `Opponent.think` to yield."""
        with closing(self.rankings()) as rankings:
            yield from map(self.report, rankings)

    def _deepen(self, depth: int) -> list[Finding] | None:
        self.depth = depth
        try:
            findings = self.rank(depth)
        except OutOfBudget:
            return None
        return [evolve(found, depth=self.depth) for found in findings]
