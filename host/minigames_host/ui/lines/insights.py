"""The insights in line mode."""

from collections.abc import Iterator

from ...coach.insights import Insights
from ..text.insights import overview, report_rows, why_no_priorities

WIDTH = 90


def insight_lines(insights: Insights) -> Iterator[str]:
    yield overview(insights)
    if insights.unreviewed:
        yield "To review those that have no review, give the command: review --search mine"
    yield from ("", "Most worth working on")
    for number, priority in enumerate(insights.priorities, 1):
        command = f"insights {insights.installed.game.id} --open {number}"
        yield f"{number}. {priority.title}. {priority.evidence}"
        yield f"   For its {'games' if priority.search else 'puzzles'}: {command}"
    if not insights.priorities:
        yield why_no_priorities(insights)
    yield from (row.text for row in report_rows(insights, WIDTH))
