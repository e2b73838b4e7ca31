"""The insights as text with charts, and as JSON."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from minigames import plural

from ...coach.insights import FEWEST_FOR_A_FIGURE, FEWEST_FOR_ADVICE, Insights, Moves, Place, Score
from .chart import chart, gauge
from .tables import aligned

CHART_HEIGHT = 6
WIDEST_BAR = 20
TOO_FEW = "too few games"


class Row(NamedTuple):
    """A line of the report. One with a search or with mistakes can be opened."""

    text: str
    search: str = ""
    mistakes: Sequence[Place] = ()
    is_heading: bool = False


def overview(insights: Insights) -> str:
    reviewed = f"{insights.reviewed:,}" if insights.reviewed else "none"
    return f"{insights.installed.game.title}: {plural(len(insights.games), 'game')} of yours, {reviewed} reviewed."


def why_no_priorities(insights: Insights) -> str:
    if len(insights.games) < FEWEST_FOR_ADVICE:
        return f"These are too few games to say. Advice needs at least {FEWEST_FOR_ADVICE}."
    if insights.reviewed < FEWEST_FOR_ADVICE:
        return f"No opening stands out by more than chance. Advice on your play needs {FEWEST_FOR_ADVICE} reviews."
    return "Nothing stands out by more than chance."


def report_rows(insights: Insights, width: int) -> Iterator[Row]:
    """All that follows the priorities. Each section begins with an empty row."""
    bar = max(0, min(WIDEST_BAR, width - 62))
    longest = max(10, width - 35 - bar)
    openings = sorted(
        insights.openings, key=lambda score: (score.seat != insights.seats[0].seat, score.share)
    )
    sections = {
        "Results by seat": _score_rows(insights.seats, bar, longest),
        f"Results by opening, from {FEWEST_FOR_A_FIGURE} games, the worst first": _score_rows(
            openings, bar, longest
        ),
        "Accuracy over time": _time_chart(insights, width),
        "Accuracy by phase": _accuracy_rows(insights.phases, bar),
        "Accuracy by time left": _accuracy_rows(insights.times, bar),
        "Mistakes that recur": _mistake_rows(insights.kinds, bar),
    }
    for heading, rows in sections.items():
        if rows:
            yield from (Row(""), Row(heading, is_heading=True), *rows)


def _score_rows(scores: Sequence[Score], bar: int, longest: int) -> list[Row]:
    table = [["", "Games", "Won", "Drawn", "Lost", "Score", ""]]
    for score in scores:
        name = f"{score.seat}: {score.name}" if score.name else score.seat
        counts = (len(score.points), *map(list(score.points).count, (1.0, 0.5, 0.0)))
        name = name if len(name) <= longest else name[: longest - 1] + "…"
        table.append([name, *(f"{count:,}" for count in counts), *_figure(score.share, bar)])
    heading, *lines = aligned(table, left={0, 6})
    return (
        [Row(heading), *(Row(line, one.search) for line, one in zip(lines, scores, strict=True))]
        if scores
        else []
    )


def _accuracy_rows(groups: Sequence[Moves], bar: int) -> list[Row]:
    table = [["", "Games", "Moves", "Mistakes", "Accuracy", ""]]
    for group in groups:
        counts = (len(group.by_game), group.total, len(group.mistakes))
        share = None if group.accuracy is None else group.accuracy / 100
        table.append([group.name, *(f"{count:,}" for count in counts), *_figure(share, bar)])
    return _with_mistakes(aligned(table, left={0, 5}), groups)


def _mistake_rows(kinds: Sequence[Moves], bar: int) -> list[Row]:
    kinds = [kind for kind in kinds if len(kind.by_game) > 1]
    table = [["", "Times", "Games", ""]]
    for kind in kinds:
        filled, _ = gauge(kind.total / kinds[0].total, bar)
        table.append([kind.name, f"{kind.total:,}", f"{len(kind.by_game):,}", filled])
    return _with_mistakes(aligned(table, left={0, 3}), kinds)


def _with_mistakes(lines: Sequence[str], groups: Sequence[Moves]) -> list[Row]:
    rows = [Row(line, mistakes=group.mistakes) for line, group in zip(lines[1:], groups, strict=True)]
    return [Row(lines[0]), *rows] if rows else []


def _figure(share: float | None, bar: int) -> tuple[str, str]:
    return ("–", TOO_FEW) if share is None else (f"{share:.0%}", "".join(gauge(share, bar)))


def _time_chart(insights: Insights, width: int) -> list[Row]:
    """Each column is the mean of some games in a row, since single games vary too much to show a trend."""
    games = insights.over_time
    if len(games) < FEWEST_FOR_A_FIGURE:
        return [Row(f"It needs {FEWEST_FOR_A_FIGURE} reviewed games.")] if games else []
    span = max(FEWEST_FOR_A_FIGURE, len(games) // 10)
    means = [fmean(game.accuracy for game in games[at : at + span]) for at in range(len(games) - span + 1)]
    floor, top = 10 * int((min(means) - 0.01) // 10), 10 * -int(-max(means) // 10)
    columns = max(1, min(width - 6, 60))
    bars = chart([(mean - floor) / (top - floor) for mean in means], columns, CHART_HEIGHT)
    labels = [f"{top}%", *[""] * (CHART_HEIGHT - 2), f"{floor}%"]
    first, last = (game.day or f"game {game.id}" for game in (games[0], games[-1]))
    lines = [f"{label:>4} {row.replace('·', ' ')}" for label, row in zip(labels, bars, strict=True)]
    lines.append(f"     {first}{last:>{max(0, columns - len(first))}}")
    summary = f"The mean of {span} games at a time. Overall {fmean(game.accuracy for game in games):.0f}%."
    return [Row(line) for line in (*lines, summary)]


def insights_json(insights: Insights) -> dict[str, Any]:
    def places(mistakes: Sequence[Place]) -> list[dict[str, int]]:
        return [{"id": id, "ply": ply} for id, ply in mistakes]

    def results(score: Score) -> dict[str, Any]:
        counts = dict(
            zip(("won", "drawn", "lost"), map(list(score.points).count, (1.0, 0.5, 0.0)), strict=True)
        )
        return {
            "seat": score.seat,
            "games": len(score.points),
            **counts,
            "score": score.share,
            "search": score.search,
        }

    def moves(group: Moves) -> dict[str, Any]:
        return {
            "name": group.name,
            "games": len(group.by_game),
            "moves": group.total,
            "accuracy": group.accuracy,
        }

    return {
        "game": insights.installed.game.id,
        "games": len(insights.games),
        "reviewed": insights.reviewed,
        "priorities": [
            {
                "title": one.title,
                "evidence": one.evidence,
                "search": one.search,
                "mistakes": places(one.mistakes),
            }
            for one in insights.priorities
        ],
        "seats": [results(score) for score in insights.seats],
        "openings": [{"name": score.name, **results(score)} for score in insights.openings],
        "accuracy": [{"id": id, "date": day, "accuracy": value} for id, day, value in insights.over_time],
        "phases": [moves(group) for group in insights.phases],
        "time_left": [moves(group) for group in insights.times],
        "mistakes": [
            {"kind": one.name, "times": one.total, "games": len(one.by_game)} for one in insights.kinds
        ],
    }
