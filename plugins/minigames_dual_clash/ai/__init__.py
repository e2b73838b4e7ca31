"""Dual Clash's computer players."""

from collections.abc import Iterator

from minigames import Decision, Note, Turn, plural

from ..board import Board
from ..rules import DualClash
from .choice import Finding, findings
from .explain import summary


def think(turn: Turn[Board]) -> Iterator[Decision]:
    assert isinstance(turn.rules, DualClash)
    for finding in findings(turn.rules, turn):
        move = finding.line[0]
        yield Decision(
            move=move,
            score=finding.payoff,
            summary=summary(turn.rules, turn.state, move),
            notes=tuple(_notes(finding)),
        )


def _notes(finding: Finding) -> Iterator[Note]:
    margin = round(abs(finding.lead))
    outlook = "level" if not margin else f"{margin} {'ahead' if finding.lead > 0 else 'behind'}"
    if not finding.lead and finding.payoff in (0, 1):
        outlook += f", and to {'win' if finding.payoff else 'lose'} on move points"
    yield Note(
        label="search",
        text=f"Looking {plural(finding.depth, 'turn')} on, it expects to finish {outlook}.",
        score=round(finding.lead, 1),
        line=finding.line,
        data={"depth": finding.depth, "nodes": finding.nodes},
    )
    if finding.hopeless:
        yield Note(label="hopeless", text="It is too far behind to drag the game out with explosions.")
