"""Turns the `info` lines of an outside UCI engine into findings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

import chess
import chess.engine

from minigames import Finding

from ..ai.kernel.table import MATE


def finding_of(info: chess.engine.InfoDict, move: chess.Move) -> Finding:
    """The report must have a score. A weakened engine may play another move than the one that it analysed."""
    line, score = list(takewhile(bool, info.get("pv", []))), info["score"].relative
    analysed = line[:1] == [move]
    return Finding(
        line=tuple(step.uci() for step in (line if analysed else [move])),
        score=max(min(score.score(mate_score=MATE), MATE), -MATE),
        mate=(score.mate() or None) if analysed else None,
        depth=info.get("depth", 0),
        nodes=info.get("nodes", 0),
    )


def rankings(reports: Iterable[chess.engine.InfoDict], lines: int) -> Iterator[Sequence[Finding]]:
    """The best lines, each time that the engine has given exact scores for all of them at one depth."""
    latest: dict[int, Finding] = {}
    for info in reports:
        number, line = info.get("multipv", 1), info.get("pv")
        if "score" not in info or not line or not line[0] or not 1 <= number <= lines:
            continue
        if info.get("lowerbound") or info.get("upperbound"):
            latest.pop(number, None)
            continue
        latest[number] = finding_of(info, line[0])
        found = latest.values()
        distinct = len({finding.line[0] for finding in found}) == lines
        if number == lines and distinct and len({finding.depth for finding in found}) == 1:
            yield best_first(found)


def best_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.score)
