"""One core's share of training."""

import time
from random import Random
from typing import Any

from ..rules.rules import Rules
from .game import LearnedGame, undisturbed
from .model import Model
from .practice.afterstates import AfterstatePractice
from .practice.base import Practice
from .practice.secrets import SecretsPractice
from .practice.tree import TreePractice

METHODS: dict[str, type[Practice]] = {
    "afterstates": AfterstatePractice,
    "tree": TreePractice,
    "secrets": SecretsPractice,
}


class Learner:
    """It keeps its unfinished games and its examples from one call to the next, so all must be for one design."""

    def __init__(self, rules: Rules[Any], seed: int) -> None:
        self._rules, self._random = rules, Random(seed)
        self._practice: Practice | None = None

    def practise(self, model: Model, seconds: float, progress: float) -> Model:
        """The model after some self-play. `progress` goes from 0 to 1 through a run, and lowers the learning rate."""
        deadline = time.monotonic() + seconds
        if self._practice is None:
            self._practice = METHODS[model.network.design.method](
                LearnedGame(self._rules, model.network, self._random)
            )
        practice = self._practice
        practice.weights = {name: array.copy() for name, array in model.weights.items()}
        practice.progress, practice.games = progress, model.games
        with undisturbed():
            practice.step()
            while time.monotonic() < deadline:
                practice.step()
        return Model(model.design, practice.weights, practice.games)
