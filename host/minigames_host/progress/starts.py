"""The position that a lesson or a puzzle starts from."""

from collections.abc import Iterator
from contextlib import contextmanager

from minigames import Challenge

from ..errors import HostError
from ..play.match import Match
from ..plugins.registry import InstalledGame, Registry
from .challenges import options_of
from .exercises import Exercise
from .explanations import explained

SEED = 0
"""Any dice in a lesson or a puzzle fall the same way for everyone."""


def start_of(installed: InstalledGame, challenge: Challenge) -> Match:
    """Raises HostError unless the challenge's moves are legal, and leave a game to play."""
    with _explained(challenge):
        match = Match.new(installed, options_of(installed, challenge), SEED, imported=True)
        match.replay(challenge.moves)
        if match.outcome:
            raise HostError("its moves end the game")
    return match


def solutions_of(start: Match, challenge: Challenge) -> list[list[str]]:
    """The challenge's solutions with each move as the rules name it. Raises HostError if one is not legal."""
    lines, ply = [], len(start.moves)
    with _explained(challenge):
        for line in challenge.solutions:
            match = start.branch(ply)
            match.replay(line)
            lines.append(match.moves[ply:])
    return lines


def exercise_of(registry: Registry, installed: InstalledGame, challenge: Challenge, title: str) -> Exercise:
    match = start_of(installed, challenge)
    solutions = solutions_of(match, challenge)
    exercise = Exercise(registry, match, title, challenge.text, solutions)
    exercise.explanation, exercise.themes = challenge.explanation, challenge.themes
    if challenge.series == "puzzles" and not challenge.explanation:
        _, exercise.explanation = explained(match, solutions[0])
    return exercise


@contextmanager
def _explained(challenge: Challenge) -> Iterator[None]:
    try:
        yield
    except HostError as error:
        raise HostError(f"the challenge {challenge.id} cannot be played: {error}") from None
