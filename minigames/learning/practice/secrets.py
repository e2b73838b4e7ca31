"""Proximal policy optimisation (PPO), for games with secrets. Each seat acts on what it observes, and no more."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..game import LearnedGame
from ..inputs import Array, as_rows
from ..moves import Choices
from ..networks import Errors
from .base import Practice

TABLES = 96
TRACE_DECAY = 0.5
"""The λ of generalised advantage estimation."""
ROUND, BATCH, EPOCHS = 2048, 256, 3
CLIP = 0.2
ENTROPY = 0.06
"""The reward for keeping choices open, which falls with the learning rate."""
VALUE_WEIGHT = 1.0


class Choice(NamedTuple):
    row: bytes
    moves: bytes
    chosen: int
    probability: float
    output: float
    frame: tuple[float, float]


class SecretsPractice(Practice):
    RATE = 1e-3

    def __init__(self, game: LearnedGame) -> None:
        super().__init__(game)
        self._tables = [self.new_table() for _ in range(TABLES)]
        self._traces: list[list[list[Choice]]] = [
            [[] for _ in range(self.design.seats)] for _ in range(TABLES)
        ]
        self._examples: list[tuple[Choice, float]] = []
        """Each choice, and the output that it turned out to deserve."""

    def step(self) -> None:
        game, tables = self.game, self._tables
        assert game.frame
        for index in range(TABLES):
            while len(tables[index].moves) == 1:
                self._play(index, tables[index].moves[0])
        seats = [game.rules.turn(table.state) for table in tables]
        rows = [game.encoder.row(table.state, seat) for table, seat in zip(tables, seats, strict=True)]
        packed = [game.parts.packed(table.moves) for table in tables]
        outputs, choices, probabilities = game.judge(self.weights, b"".join(rows), packed)
        drawn = choices.sampled(probabilities, self.random.random(TABLES))
        made = zip(
            (drawn - choices.starts).tolist(),
            probabilities[drawn].tolist(),
            outputs[:, 0].tolist(),
            strict=True,
        )
        for index, (chosen, probability, output) in enumerate(made):
            table = tables[index]
            choice = Choice(rows[index], packed[index], chosen, probability, output, game.frame(table.state))
            self._traces[index][seats[index]].append(choice)
            self._play(index, table.moves[chosen])
        if len(self._examples) >= (ROUND // 8 if self.design.layout else ROUND):
            self._learn()

    def _play(self, index: int, move: str) -> None:
        if (reward := self._tables[index].play(move)) is not None:
            for trace, target in zip(self._traces[index], reward, strict=True):
                for choice in reversed(trace):
                    base, scale = choice.frame
                    self._examples.append((choice, (target - base) / scale))
                    target += (1 - TRACE_DECAY) * (base + scale * choice.output - target)
                trace.clear()
        if not self._tables[index].moves:
            self.games += 1
            self._tables[index] = self.new_table()

    def _learn(self) -> None:
        examples, self._examples = self._examples, []
        targets = np.array([target for _, target in examples], np.float32)
        advantages = targets - np.array([choice.output for choice, _ in examples], np.float32)
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
        batches = max(1, len(examples) // (BATCH // 8 if self.design.layout else BATCH))
        for _ in range(EPOCHS):
            for batch in np.array_split(self.random.permutation(len(examples)), batches):
                self._improve(
                    [examples[index][0] for index in batch.tolist()], targets[batch], advantages[batch]
                )

    def _improve(self, batch: Sequence[Choice], targets: Array, advantages: Array) -> None:
        rows, moves, chosen, old, *_ = zip(*batch, strict=True)
        choices = Choices(moves)
        values, logits = self.network.forward(
            self.weights, as_rows(b"".join(rows), self.game.encoder.width), self.random
        )
        probabilities, made = choices.probabilities(logits), choices.starts + chosen
        ratios = probabilities[made] / np.array(old, np.float32)
        is_clipped = np.where(advantages > 0, ratios > 1 + CLIP, ratios < 1 - CLIP)
        pulls = np.where(is_clipped, 0, np.minimum(ratios, 3) * advantages)
        surprises = -np.log(probabilities)
        entropies = choices.totals(probabilities * surprises)[choices.positions]
        bonus = ENTROPY * self.rate() / self.RATE
        misses = probabilities * (pulls[choices.positions] - bonus * (surprises - entropies))
        misses[made] -= pulls
        errors = Errors(VALUE_WEIGHT * (values - targets[:, None]), choices.by_part(misses, logits.shape[1]))
        self.optimiser.step(self.weights, errors, self.rate())
