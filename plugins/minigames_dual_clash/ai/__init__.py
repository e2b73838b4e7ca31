"""Dual Clash's computer players."""

from collections.abc import Iterator

from minigames import Alternative, Decision, Deepening, Note, Turn, plural

from ..board import Board
from ..rules import DualClash
from .analysis import Verdict, rankings
from .choice import Finding, findings, table_for
from .explain import summary
from .ideas import idea
from .networks import network_for
from .odds import odds
from .styles import style_for


def think(turn: Turn[Board]) -> Iterator[Decision]:
    assert isinstance(turn.rules, DualClash)
    return _analyse(turn.rules, turn) if turn.lines else _play(turn.rules, turn)


def prepare(turn: Turn[Board]) -> None:
    """Allocate the tables that are kept between moves, before the clock starts."""
    assert isinstance(turn.rules, DualClash)
    odds(turn.rules.options.resolution, len(turn.rules.seats))
    styled, _ = style_for(turn, turn.rules.options)
    if Deepening(styled.budget).by_clock:
        table_for(turn.rules, styled)
        network_for(turn.rules.options)


def _play(rules: DualClash, turn: Turn[Board]) -> Iterator[Decision]:
    for finding in findings(rules, turn):
        move = finding.line[0]
        yield Decision(
            move=move,
            score=finding.payoff,
            summary=summary(rules, turn.state, move),
            notes=tuple(_notes(finding)),
        )


def _analyse(rules: DualClash, turn: Turn[Board]) -> Iterator[Decision]:
    state = turn.state
    for ranking in rankings(rules, turn):
        best, *others = ranking.verdicts
        finding = Finding(
            line=best.line, lead=best.margin, payoff=best.payoff, depth=ranking.depth, nodes=ranking.nodes
        )
        yield Decision(
            move=best.line[0],
            score=best.payoff,
            summary=summary(rules, state, best.line[0]),
            notes=tuple(_notes(finding)),
            alternatives=tuple(
                Alternative(
                    move=each.line[0], score=each.payoff, line=each.line, evaluation=_evaluation(state, each)
                )
                for each in others
            ),
            line=best.line,
            evaluation=_evaluation(state, best),
            depth=ranking.depth,
            idea=idea(rules, state, best),
        )


def _evaluation(state: Board, verdict: Verdict) -> str:
    """With two players, the final margin that Red can expect."""
    if len(state.points) > 2:
        return ""
    margin = round(-verdict.margin if state.to_move else verdict.margin, 1)
    return f"{margin:+.1f}" if margin else "0.0"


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
