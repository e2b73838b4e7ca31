"""Improves on the policy in a game with secrets, by trying its likeliest moves in sampled worlds.

In each world every seat plays by the policy, from what it observes there, until the searching seat chooses again.
The network's value of that position, or the result, is the move's value in that world.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from ..rules.dice import RandomDice, drawing_from
from .game import LearnedGame
from .inputs import Array
from .networks import Weights

LONGEST_TRIAL = 200


class Lookahead:
    def __init__(self, game: LearnedGame, weights: Weights, observed: Any) -> None:
        self._game, self._weights, self._observed = game, weights, observed
        self._seat = game.rules.turn(observed)
        self.positions = 0

    def policy(self, moves: Sequence[str]) -> tuple[float, Array]:
        """The position's value, and the probability of each move."""
        game = self._game
        row = game.encoder.row(game.rules.sample(self._observed, self._seat, 0), self._seat)
        outputs, _, probabilities = game.judge(self._weights, row, [game.parts.packed(moves)])
        self.positions += 1
        return self._value(self._observed, float(outputs[0, 0])), probabilities

    def trials(self, moves: Sequence[str], worlds: int) -> Array:
        """Each move's value in each of some new worlds. The moves of one world meet the same luck."""
        game, rules = self._game, self._game.rules
        values = np.zeros(worlds * len(moves))
        playing: list[tuple[int, Any, str, RandomDice]] = []
        for _ in range(worlds):
            world, luck = (
                rules.sample(self._observed, self._seat, game.random.getrandbits(31)),
                game.random.random(),
            )
            playing += [
                (len(playing) + n, world, move, RandomDice({}, Random(luck))) for n, move in enumerate(moves)
            ]
        for ply in range(LONGEST_TRIAL):
            waiting = []
            self.positions += len(playing)
            for index, state, move, dice in playing:
                with drawing_from(dice):
                    after = rules.play(state, move)
                    if (reward := game.reward(state, move, after)) is None:
                        waiting.append((index, after, rules.turn(after), rules.moves(after), dice))
                    else:
                        values[index] = reward[self._seat]
            if not waiting:
                break
            rows = b"".join(game.encoder.row(state, seat) for _, state, seat, _, _ in waiting)
            packed = [game.parts.packed(own) for _, _, _, own, _ in waiting]
            outputs, choices, probabilities = game.judge(self._weights, rows, packed)
            luck_by_world = np.array([game.random.random() for _ in range(worlds)])
            fractions = luck_by_world[[index // len(moves) for index, *_ in waiting]]
            drawn = (choices.sampled(probabilities, fractions) - choices.starts).tolist()
            playing = []
            for (index, state, seat, own, dice), output, chosen in zip(
                waiting, outputs[:, 0], drawn, strict=True
            ):
                if seat == self._seat and len(own) > 1:
                    values[index] = self._value(state, float(output))
                elif ply == LONGEST_TRIAL - 1:
                    values[index] = game.abandoned(state)[self._seat]
                else:
                    playing.append((index, state, own[chosen], dice))
        return values.reshape(worlds, -1)

    def _value(self, state: Any, output: float) -> float:
        base, scale = self._game.frame(state) if self._game.frame else (0.0, 1.0)
        return base + scale * output
