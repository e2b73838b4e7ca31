"""A game's lessons, in order."""

from collections.abc import Iterator
from functools import partial

from minigames import Challenge

from ..errors import HostError
from ..plugins.registry import InstalledGame, Registry
from ..storage.attempts import Attempt
from ..storage.store import Store
from .exercises import Exercise, Session
from .starts import exercise_of


def lesson_session(registry: Registry, store: Store, installed: InstalledGame) -> Session:
    """It goes on from the first step that is not done, and starts afresh when all are."""
    game = installed.game
    if not (steps := registry.series(game, store.player.profile(), "lessons")):
        raise HostError(f"{game.title} has no lessons")
    done = store.attempts.tried(game.progress_key, "lessons")
    first = next((place for place, step in enumerate(steps) if not done.get(step.id)), 0)

    def report(step: Challenge, exercise: Exercise) -> str:
        if exercise.stage == "solved" and not (done.get(step.id) or store.database.problem):
            store.attempts.save(game.progress_key, "lessons", Attempt(step.id, solved=True))
        return ""

    def exercises() -> Iterator[Exercise]:
        for number, step in enumerate(steps[first:], first + 1):
            exercise = exercise_of(registry, installed, step, f"{number}/{len(steps)} {step.challenger}")
            exercise.asks_coach, exercise.report = False, partial(report, step)
            yield exercise

    return Session(exercises(), f"That was the last lesson. You are ready for a game of {game.title}.")
