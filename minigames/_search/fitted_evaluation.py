"""An evaluation for dice games whose state is a handful of numbers, such as scores and places on a track.

Playouts are too noisy to tell such a game's moves apart. So the numbers are fitted, by logistic regression, to the
results of random games, and expectimax searches over that.
"""

from collections.abc import Sequence
from math import exp
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from .._dice import RandomDice, drawing_from
from .._opponents import Turn
from .._rules import Rules
from .._values import leaves
from .expectimax import Evaluation
from .verdicts import LONGEST_PLAYOUT

MOST_FEATURES = 16
LARGEST_FEATURE = 100_000
"""A larger number is a seed or a hash, and says nothing about who is winning."""
GAMES = 250
POSITIONS_PER_GAME = 8
EPOCHS = 6
LEAST_FIT = 0.1
"""The share of the results' variance that the model must explain, or playouts are used after all."""
CONFIDENCE = 0.5
"""The weights are shrunk by this, because a lead is less safe against a real player than against random moves."""
TIME_SHARE = 0.7

Example = tuple[list[float], Sequence[float]]


class Model(NamedTuple):
    """For positions with one seat to move."""

    scales: list[tuple[float, float, float, float]]
    """Each feature's least and greatest values, its mean, and the inverse of its deviation."""
    weights: list[list[float]]
    """For each seat's payoff: a weight for each feature, and then the bias."""

    def inputs(self, features: Sequence[float]) -> list[float]:
        pairs = zip(features, self.scales, strict=False)
        return [*((min(max(x, low), high) - mean) * scale for x, (low, high, mean, scale) in pairs), 1.0]

    def payoffs(self, inputs: Sequence[float]) -> list[float]:
        return [1 / (1 + exp(-sum(map(float.__mul__, weights, inputs)))) for weights in self.weights]


class Fit:
    """The work for one set of rules. If a move's time runs out, it goes on during the next."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self.evaluation: Evaluation | None = None
        self._random = Random(0)
        self._dice = RandomDice({}, self._random)
        self._games = 0
        self._examples: list[list[Example]] = [[] for _ in rules.seats]
        self._suitable = True

    def work(self, turn: Turn[Any]) -> None:
        reserve = (1 - TIME_SHARE) * turn.budget.seconds
        while self._suitable and self._games < GAMES and turn.remaining() > reserve and not turn.cancelled():
            self._play_game()
            if self._suitable and self._games == GAMES:
                self._fit()

    def _play_game(self) -> None:
        rules = self.rules
        states: list[Any] = []
        self._games += 1
        self._dice.forget()
        with drawing_from(self._dice):
            state = rules.start(0)
            while (moves := rules.moves(state)) and len(states) < 5 * LONGEST_PLAYOUT:
                states.append(state)
                state = rules.play(state, self._random.choice(moves))
            outcome = rules.outcome(state)
            self._suitable = outcome is not None and bool(states) and _is_numeric(states[-1])
            if outcome and self._suitable:
                for state in self._random.choices(states, k=POSITIONS_PER_GAME):
                    self._examples[rules.turn(state)].append((_features(state), outcome.payoffs))

    def _fit(self) -> None:
        sizes = {len(features) for examples in self._examples for features, _ in examples}
        if len(sizes) != 1 or not all(self._examples):
            return
        models = [_regression(examples, self._random) for examples in self._examples]
        errors, results = [], []
        for model, examples in zip(models, self._examples, strict=True):
            errors += [
                (model.payoffs(model.inputs(features))[0] - payoffs[0]) ** 2 for features, payoffs in examples
            ]
            results += [float(payoffs[0]) for _, payoffs in examples]

        def evaluation(state: Any) -> Sequence[float]:
            model = models[self.rules.turn(state)]
            return model.payoffs([CONFIDENCE * x for x in model.inputs(_features(state))])

        if fmean(errors) < (1 - LEAST_FIT) * pstdev(results) ** 2:
            self.evaluation = evaluation


def _is_numeric(state: Any) -> bool:
    values = list(leaves(state))
    return len(values) <= MOST_FEATURES and all(
        value is None or isinstance(value, int | float | str) for value in values
    )


def _features(state: Any) -> list[float]:
    return [
        float(value) if isinstance(value, int | float) and abs(value) < LARGEST_FEATURE else 0.0
        for value in leaves(state)
    ]


def _regression(examples: list[Example], random: Random) -> Model:
    """Stochastic gradient descent, with a step that shrinks from epoch to epoch."""
    columns = list(zip(*(features for features, _ in examples), strict=True))
    deviations = [fmean(x * x for x in column) - fmean(column) ** 2 for column in columns]
    scales = [
        (min(column), max(column), fmean(column), variance**-0.5 if variance > 1e-9 else 0.0)
        for column, variance in zip(columns, deviations, strict=True)
    ]
    model = Model(scales, [[0.0] * (len(scales) + 1) for _ in examples[0][1]])
    rows = [(model.inputs(features), payoffs) for features, payoffs in examples]
    for epoch in range(EPOCHS):
        random.shuffle(rows)
        step = 0.15 / 2**epoch
        for inputs, payoffs in rows:
            for weights, predicted, payoff in zip(model.weights, model.payoffs(inputs), payoffs, strict=True):
                change = step * (payoff - predicted)
                weights[:] = [weight + change * x for weight, x in zip(weights, inputs, strict=True)]
    return model


_kept: list[Fit] = []


def fitted_evaluation(turn: Turn[Any]) -> Evaluation | None:
    """None if the game does not suit one, or it is not ready yet. It depends on nothing but the rules."""
    if not (_kept and _kept[0].rules is turn.rules):
        _kept[:] = [Fit(turn.rules)]
    _kept[0].work(turn)
    return _kept[0].evaluation
