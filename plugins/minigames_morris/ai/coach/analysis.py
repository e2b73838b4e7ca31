"""Weighing several moves for a review, a hint or the analysis board."""

from collections.abc import Iterator

from minigames import Decision, Finding, MultiPV, OutOfBudget, Turn, decision_from

from ...rules.board import Board
from ..kernel.endings import UNKNOWN
from ..kernel.search import MAX_DEPTH
from ..kernel.table import WIN
from ..searches import Searcher
from ..words import purpose


def analyse(turn: Turn[Board]) -> Iterator[Decision]:
    with Searcher(turn) as searcher:
        yield from Analysis(turn, searcher).decisions()


class Analysis(MultiPV):
    def __init__(self, turn: Turn[Board], searcher: Searcher) -> None:
        super().__init__(turn, deepest=MAX_DEPTH, deepening=searcher.deepening)
        searcher.search.contempt = 0  # a draw is worth nothing to either side here
        self._searcher = searcher
        self._earlier: list[Finding] = []

    def search(self, move: str, depth: int, floor: float) -> Finding | None:
        searcher = self._searcher
        searcher.depth = depth
        weighed = searcher.weigh(move, int(max(floor, -WIN)))
        if searcher.search.stopped:
            raise OutOfBudget
        return weighed and searcher.finding(weighed[0], searcher.line(*weighed))

    def rank(self, depth: int) -> list[Finding]:
        findings = super().rank(depth)
        certain = [found for found in findings if found.proved]
        estimates = [found for found in findings if not found.proved]
        is_solved = self._searcher.entry(self.turn.state) != UNKNOWN and not estimates
        self.finished = is_solved or len(certain) == len(self.moves)
        averaged, self._earlier = self._averaged(estimates), estimates
        return sorted(certain + averaged, key=lambda found: -found.score)

    def report(self, findings: list[Finding]) -> Decision:
        searcher, best = self._searcher, findings[0]
        idea = purpose(searcher.rules, searcher.board, best.move).idea
        if best.mate and best.mate > 0:
            idea = "You can win at once." if best.mate == 1 else "You have a forced win."
        elif best.mate and not self.turn.among:
            idea = "Your opponent has a forced win, so hold out for as long as you can."
        elif searcher.draws(best.move) and not self.turn.among:
            idea = f"The game is drawn with best play. {idea}"
        searcher.depth = self.depth
        played = searcher.decision(best)
        return decision_from(findings, summary=played.summary, notes=played.notes, idea=idea)

    def _averaged(self, estimates: list[Finding]) -> list[Finding]:
        """Average each estimate with that of the depth before, since each favours whoever moved last.

        The order stays that of the deeper search. A move that is new among the best shifts as the best estimate does.
        """
        if not (estimates and self._earlier):
            return estimates
        before = {found.move: found.score for found in self._earlier}
        steadied, ceiling, shift = [], WIN, self._earlier[0].score - estimates[0].score
        for found in estimates:
            ceiling = min(ceiling, round((found.score + before.get(found.move, found.score + shift)) / 2))
            steadied.append(self._searcher.finding(ceiling, found.line))
        return steadied
