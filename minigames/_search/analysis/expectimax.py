"""Expectimax for an analysis. It scores every move that it is given to the same depth."""

from collections.abc import Iterator
from typing import Any

from ..._opponents import Decision, Note, Turn
from ..._words import plural
from ..expectimax import DEEPEST, LONGEST_STREAK, Evaluation, Search, rank
from ..verdicts import OutOfBudget
from .findings import Finding, averaged, decision
from .work import lines_to_search


def expectimax_analysis(turn: Turn[Any], evaluation: Evaluation) -> Iterator[Decision]:
    search, seat = Search(turn, evaluation), turn.rules.turn(turn.state)
    if not turn.budget.depth:  # a level keeps the limit that it plays with
        search.limit = turn.budget.nodes
    turns, streak, earlier = 1, 1, None
    while turns <= DEEPEST:
        try:
            values = search.root_values(turns, streak, turn.among)
        except OutOfBudget:
            return
        search.may_stop = True
        ranked = sorted(values.items(), key=lambda item: rank(item[1], seat), reverse=True)
        findings = [
            Finding(value.line or (move,), value.payoffs[seat], value.plies is not None)
            for move, value in ranked[: lines_to_search(turn)]
        ]
        note = Note(
            label="expectimax",
            text=f"Weighed the odds of each roll over {search.nodes:,} positions, {plural(turns, 'turn')} ahead.",
            data={"depth": turns, "nodes": search.nodes},
        )
        yield decision(turn, averaged(findings, earlier), turns, note)
        if all(found.proved and found.score == 1 for found in findings):
            return
        if search.cut_streak and streak < LONGEST_STREAK:
            streak *= 2
        elif search.estimated:
            turns, earlier = turns + 1, findings[0].score
        else:
            return
