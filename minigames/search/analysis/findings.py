"""Turns what a search found about each move into the result of an analysis."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ... import Decision, Finding, Note, Turn, decision_from
from ..objective import objective_of

UNPROVED_MARGIN = 0.001
"""How near a score may come to 0 or 1 without a proof."""


def averaged(findings: Sequence[Finding], other_score: float | None) -> list[Finding]:
    """Shift the estimates, so that the best lies halfway to its score from a search one ply longer or shorter.

    An estimate favours whoever moved last, so scores swing from one depth to the next (the odd-even effect).
    """
    if other_score is None or findings[0].proved:
        return list(findings)
    shift = (other_score - findings[0].payoff) / 2
    return [found if found.proved else evolve(found, payoff=found.payoff + shift) for found in findings]


def decision(turn: Turn[Any], findings: Sequence[Finding], depth: int, note: Note) -> Decision:
    """Of findings with equal scores, the first is preferred. The note is given the best one's score and line."""
    bounded = (evolve(found, payoff=_bounded(found), depth=depth) for found in findings)
    ranked = sorted(bounded, key=lambda found: -found.payoff)[: turn.lines]
    best, objective = ranked[0], objective_of(turn.rules)
    expected = objective.trial_result if note.data.get("simulations") else objective.expectation
    return decision_from(
        ranked,
        summary=objective.proof(best.payoff, len(best.line)) if best.proved else expected(best.payoff),
        notes=[evolve(note, score=best.payoff, line=best.line, decisive=True)],
    )


def _bounded(found: Finding) -> float:
    return found.payoff if found.proved else min(max(found.payoff, UNPROVED_MARGIN), 1 - UNPROVED_MARGIN)
