"""The explorer as text, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from minigames import plural

from ...library.explorer import Exploration, Explorer, Results
from ...play.match import Match
from ...plugins.registry import Registry
from .history import history_heading, history_json, history_line
from .tables import aligned

BAR = 20
SHADES = "█▒░"
"""For the first seat's wins, the draws, and the other seats' wins."""


def result_names(match: Match) -> list[str]:
    """The headings of `result_counts`. Between two seats, the draws stand in the middle."""
    first, *others = match.rules.seats
    return [first, "Draw", *others] if len(others) == 1 else [first, *others, "Draw"]


def result_counts(results: Results) -> list[int]:
    first, *others = results.wins
    return [first, results.draws, *others] if len(others) == 1 else [first, *others, results.draws]


def result_bar(results: Results, width: int) -> str:
    counts = [results.wins[0], results.draws, sum(results.wins[1:])]
    if not (total := sum(counts)):
        return ""
    ends = [round(width * sum(counts[:place]) / total) for place in range(len(counts) + 1)]
    return "".join(shade * (end - start) for shade, start, end in zip(SHADES, ends, ends[1:], strict=False))


def explorer_heading(explorer: Explorer, found: Exploration) -> str:
    among = f" found by: {explorer.search}" if explorer.search else ""
    return f"{plural(found.results.games, 'game') if found.results.games else 'No games'}{among}"


def move_lines(match: Match, explorer: Explorer, found: Exploration) -> Iterator[str]:
    opening = match.analyst.opening(match.position.state)
    yield f"{f'{opening}. ' if opening else ''}{explorer_heading(explorer, found)}."
    if not found.results.games:
        yield from filter(None, [explorer.advice])
        return
    totals = [(move.notation, move.results) for move in found.moves] + [("All", found.results)]
    rows = [
        [
            name,
            *(f"{count:,}" for count in (results.games, *result_counts(results))),
            result_bar(results, BAR),
        ]
        for name, results in totals
    ]
    heading = ["Move", "Games", *result_names(match), ""]
    yield from aligned([heading, *rows], left={0, len(heading) - 1})


def game_lines(registry: Registry, explorer: Explorer, found: Exploration) -> Iterator[str]:
    if summaries := explorer.summaries(found.newest):
        digits = max(4, len(str(summaries[0].id)))
        yield history_heading(digits=digits)
        yield from (history_line(registry, summary, digits=digits) for summary in summaries)
    if summaries and (more := found.results.games - len(summaries)) > 0:
        yield f"And {plural(more, 'more game')}."


def explorer_json(
    match: Match, explorer: Explorer, found: Exploration, plies: Sequence[int]
) -> dict[str, Any]:
    """`plies` gives the place of the position in each of the newest games."""
    summaries = explorer.summaries(found.newest)
    return {
        "game": match.game.id,
        "seats": list(match.rules.seats),
        "opening": match.analyst.opening(match.position.state),
        **_results_json(found.results),
        "moves": [
            {"move": one.move, "notation": one.notation, **_results_json(one.results)} for one in found.moves
        ],
        "latest": [
            history_json(summary) | {"ply": ply} for summary, ply in zip(summaries, plies, strict=False)
        ],
    }


def _results_json(results: Results) -> dict[str, Any]:
    return {
        "games": results.games,
        "wins": results.wins,
        "draws": results.draws,
        "undecided": results.undecided,
    }
