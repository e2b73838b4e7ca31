"""Expectimax for an analysis. It scores every move that it is given to the same depth."""

from collections.abc import Iterator
from typing import Any

from ... import Decision, Finding, OutOfBudget, Turn
from ..expectimax import DEEPEST, LONGEST_STREAK, Evaluation, Search, search_note
from ..knowledge import first_moves
from .findings import averaged, decision
from .work import lines_to_search


def expectimax_analysis(turn: Turn[Any], evaluation: Evaluation) -> Iterator[Decision]:
    search, seat = Search(turn, evaluation), turn.rules.turn(turn.state)
    if not turn.budget.depth:  # a level keeps the limit that it plays with
        search.limit = turn.budget.nodes
    turns, streak, earlier = 1, 1, None
    moves, lines = first_moves(turn), lines_to_search(turn)
    while turns <= DEEPEST and not search.is_spent:
        try:
            values = search.root_values(turns, streak, moves, fewest=max(2, lines))
        except OutOfBudget:
            return
        findings = [
            Finding(
                line=value.line or (move,),
                score=search.objective.score(value.payoffs[seat]),
                proved=value.plies is not None,
            )
            for move, value in list(values.items())[:lines]
        ]
        yield decision(turn, averaged(findings, earlier), turns, search_note(turns, search.nodes))
        if all(found.proved and found.score == 1 for found in findings):
            return
        if search.cut_streak and streak < LONGEST_STREAK:
            streak *= 2
        elif search.estimated:
            turns, earlier = turns + 1, findings[0].score
        else:
            return
