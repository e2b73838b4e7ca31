"""A puzzle's themes and explanation, from its game's analyst."""

from collections.abc import Sequence
from typing import Any

from ..play.match import Match

EXPLAINED_THEMES = 2


def solution_context(start: Match, line: Sequence[str]) -> tuple[Any, Sequence[str], Any]:
    """The arguments of `Analyst.themes` and `Analyst.grade` for a line from the end of `start`."""
    return start.position.state, line, start.positions[-2:][0].state


def explained(start: Match, line: Sequence[str]) -> tuple[list[str], str]:
    """The names of a solution's themes, and its explanation. Both are empty if the game names no themes."""
    themes = start.analyst.themes(*solution_context(start, line))
    sentences = [theme.text for theme in themes if theme.text][:EXPLAINED_THEMES]
    if gain := start.analyst.gain(start.position.state, line):
        sentences.append(f"{start.mover_name()} wins {gain}.")
    return [theme.name for theme in themes], " ".join(sentences)
