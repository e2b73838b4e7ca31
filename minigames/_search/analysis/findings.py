"""Turns what a search found about each move into the result of an analysis."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import evolve

from ..._opponents import Alternative, Decision, Note, Turn
from ..verdicts import proved

UNPROVED_MARGIN = 0.001
"""How near a score may come to 0 or 1 without a proof."""


class Finding(NamedTuple):
    line: tuple[str, ...]
    score: float
    proved: bool = False
    """Whether the score is proved. The line then goes to the end of the game."""


def averaged(findings: Sequence[Finding], other_score: float | None) -> list[Finding]:
    """Shift the estimates, so that the best lies halfway to its score from a search one ply longer or shorter.

    An estimate favours whoever moved last, so scores swing from one depth to the next (the odd-even effect).
    """
    if other_score is None or findings[0].proved:
        return list(findings)
    shift = (other_score - findings[0].score) / 2
    return [found if found.proved else found._replace(score=found.score + shift) for found in findings]


def decision(turn: Turn[Any], findings: Sequence[Finding], depth: int, note: Note) -> Decision:
    """Of findings with equal scores, the first is preferred. The note is given the best one's score and line."""
    bounded = (
        found
        if found.proved
        else found._replace(score=min(max(found.score, UNPROVED_MARGIN), 1 - UNPROVED_MARGIN))
        for found in findings
    )
    best, *others = sorted(bounded, key=lambda found: -found.score)[: turn.lines]
    chances = f"has about {min(max(best.score, 0.01), 0.99):.0%} chances"
    return Decision(
        move=best.line[0],
        score=best.score,
        summary=proved(best.score, len(best.line)) if best.proved else chances,
        notes=(evolve(note, score=best.score, line=best.line, decisive=True),),
        alternatives=tuple(Alternative(move=line[0], score=score, line=line) for line, score, _ in others),
        line=best.line,
        depth=depth,
    )
