"""What every way of practising has: many games at once, and an optimiser."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from ...rules.dice import RandomDice, drawing_from
from ..game import LearnedGame
from ..inputs import Array
from ..model import SPREAD
from ..optimiser import Optimiser
from ..probe import SEED_BITS

LAST_RATE = 0.1
"""The share of the learning rate that is left at the end of a run."""


class Table:
    """One game of practice, with dice of its own."""

    def __init__(self, game: LearnedGame) -> None:
        self._game = game
        self.dice = RandomDice({}, Random(game.random.getrandbits(64)))
        self.plies = 0
        self.opening = 0
        """How many of its first plies are played at random."""
        with drawing_from(self.dice):
            self.state: Any = game.rules.start(game.random.getrandbits(SEED_BITS))
            self.moves: Sequence[str] = game.rules.moves(self.state)

    def play(self, move: str) -> Sequence[float] | None:
        """Returns the reward if the move ends a deal or the game."""
        game, before = self._game, self.state
        self.plies += 1
        with drawing_from(self.dice):
            self.state = game.rules.play(before, move)
            self.moves = game.rules.moves(self.state)
            if self.plies >= game.design.longest_game and self.moves:
                self.moves = ()
                return game.abandoned(self.state)
            return (
                game.reward(before, move, self.state) if game.objective.deal_end or not self.moves else None
            )


class Practice(ABC):
    RATE: float
    """The learning rate at the start of a run."""

    def __init__(self, game: LearnedGame) -> None:
        self.game, self.design, self.network = game, game.design, game.network
        self.random = np.random.default_rng(game.random.getrandbits(64))
        self.optimiser = Optimiser(game.network)
        self.weights: dict[str, Array] = {}
        self.progress = 0.0
        self.games = 0

    @abstractmethod
    def step(self) -> None:
        """Play on for a moment in every game, and learn if there is enough that is new."""

    def new_table(self) -> Table:
        while not (table := Table(self.game)).moves:
            pass
        return table

    def rate(self) -> float:
        return self.RATE * min(1, max(LAST_RATE, 1.6 * (1 - self.progress)))

    def note_spread(self, changes: Sequence[float]) -> None:
        spread = self.weights[SPREAD]
        spread += 0.002 * (float(np.sqrt(np.mean(np.square(changes)))) - spread)

    def outputs_for(self, values: Sequence[float], seat: int, base: float, scale: float) -> list[float]:
        """What the network should say of a position that `seat` looks at, if it has these values."""
        seats = len(values)
        return [(values[(seat + offset) % seats] - base) / scale for offset in range(self.design.outputs)]


class ReplayPractice(Practice):
    """Learning takes a fixed share of the time, so each example is used more often where the rules are slow."""

    LEARNING_SHARE, MOST_REUSE = 0.35, 32

    def __init__(self, game: LearnedGame) -> None:
        super().__init__(game)
        self.stored = self.learned = 0
        self._time_owed = 0.0

    @abstractmethod
    def play(self) -> None:
        """Make a move in every game, and store the examples that are complete."""

    @abstractmethod
    def learn(self) -> None:
        """Learn from one batch of stored examples."""

    def step(self) -> None:
        started = time.thread_time()
        self.play()
        played = time.thread_time()
        self._time_owed += (played - started) * self.LEARNING_SHARE / (1 - self.LEARNING_SHARE)
        while time.thread_time() - played < self._time_owed and self.learned < self.MOST_REUSE * self.stored:
            self.learn()
        self._time_owed = min(0, self._time_owed - (time.thread_time() - played))
