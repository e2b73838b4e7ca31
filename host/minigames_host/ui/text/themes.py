"""How the player does at each theme of a game's puzzles, in words."""

from collections.abc import Sequence

from minigames import plural

from ...progress.themes import Standing, weakest


def result_text(standing: Standing) -> str:
    return f"solved {standing.solved} of {standing.tried}" if standing.tried else ""


def weakest_lines(standings: Sequence[Standing]) -> list[str]:
    """One line, or none until some theme has been tried often enough and missed."""
    named = ", ".join(f"{one.theme} ({result_text(one)})" for one in weakest(standings))
    return [f"Your weakest themes: {named}."] if named else []


def theme_lines(standings: Sequence[Standing]) -> list[str]:
    width = max(len(one.theme) for one in standings)
    rows = [
        f"{one.theme:<{width}}  {plural(one.puzzles, 'puzzle'):>16}  {result_text(one)}" for one in standings
    ]
    return [*map(str.rstrip, rows), *weakest_lines(standings)]
