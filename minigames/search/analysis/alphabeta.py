"""Alpha-beta with several principal variations."""

from math import ceil, inf
from typing import Any

from attrs import evolve

from ... import Decision, Finding, MultiPV, Turn
from ..alphabeta import DEEPEST, Search
from ..knowledge import first_moves
from ..objective import objective_of
from .findings import averaged, decision


class AlphaBetaAnalysis(MultiPV):
    def __init__(self, turn: Turn[Any]) -> None:
        if turn.budget.depth and turn.budget.nodes:  # a level's nodes count playouts
            nodes = ceil(objective_of(turn.rules).most_plies(turn.budget))
            turn = evolve(turn, budget=evolve(turn.budget, nodes=nodes))
        super().__init__(turn, deepest=turn.budget.depth or DEEPEST, moves=first_moves(turn))
        self._tree = Search(turn, self.must_stop)
        self._earlier: float | None = None

    def rank(self, depth: int) -> list[Finding]:
        self.finished = True  # unless some line stops short of the game's end
        return super().rank(depth)

    def search(self, move: str, depth: int, floor: float) -> Finding:
        tree = self._tree
        tree.estimated = False
        value, rest = tree.value(tree.rules.play(self.turn.state, move), depth - 1, 1, floor, inf)
        self.finished &= not tree.estimated
        payoff = min(1.0, max(0.0, value))
        proved = value > floor and (payoff != value or not tree.estimated)
        return Finding(line=(move, *rest), score=value, payoff=payoff, proved=proved)

    def report(self, findings: list[Finding]) -> Decision:
        findings, self._earlier = averaged(findings, self._earlier), findings[0].payoff
        return decision(self.turn, findings, self.depth, self._tree.note(self.depth))
