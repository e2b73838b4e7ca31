"""An evaluation for rules that have none, fitted by logistic regression to the results of random games.

Its features are the author's, the numbers in a state, and how often each symbol or piece occurs there. Even without
the author's, that is enough for a race, and for a game that is won by material. Where the fit explains too little,
the searches use playouts instead.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from enum import Enum
from itertools import chain, islice
from math import ceil, exp
from random import Random
from statistics import fmean, pvariance
from typing import Any, NamedTuple

from ..contract import features_of
from ..kit import Pieces, Region
from ..opponents.opponent import Turn
from ..rules.dice import RandomDice, drawing_from
from ..rules.rules import Rules, defines
from ..rules.values import leaves
from .expectimax import Evaluation
from .knowledge import playout_policy
from .objective import objective_of
from .survey import LONGEST_PLAYOUT

FEW_VALUES = 16
"""In a state of no more values than this, each is a feature of its own. In a larger one, equal values are counted."""
MOST_FEATURES = 24
"""More would fit the luck of so few games. The author's come first."""
LARGEST_NUMBER = 10_000
"""A larger number is a seed, a hash or a set of bits, and its size says nothing about who is winning."""
POSITIONS_PER_GAME = 8
MOST_PLIES = 30_000
"""Where games are long, fewer are played."""
EPOCHS = 6
CONFIDENCE = 0.5
"""The weights are shrunk by this, because a lead is less safe against a real player than against random moves."""

Features = dict[Hashable, float]
Example = tuple[list[float], Sequence[float]]


class Purpose(NamedTuple):
    games: int
    reach: float
    """The share of each game, from its start, that is sampled."""
    least_fit: float
    """The share of the results' variance that the model must explain."""
    time_share: float
    """How much of a move's time the fit may take."""
    few_values_only: bool


FOR_DICE = Purpose(games=250, reach=1.0, least_fit=0.1, time_share=0.7, few_values_only=True)
"""To search with no playouts at all, the whole state must be in the features, unless the author has chosen them."""
FOR_SHORT_PLAYOUTS = Purpose(games=100, reach=0.7, least_fit=0.2, time_share=0.5, few_values_only=False)
"""To cut playouts short, the model must foresee the result well before the end."""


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
    """The fitting of an evaluation for one set of rules.

    If a move's time runs out, it continues during the next move.
    """

    def __init__(self, rules: Rules[Any], purpose: Purpose) -> None:
        self.rules, self.purpose = rules, purpose
        self.evaluation: Evaluation | None = None
        self.repeatable = True
        """False once the clock has cut one of its games short."""
        self._has_features = defines(rules, "features")
        self._random = Random(0)
        self._dice = RandomDice({}, self._random)
        self._games_left, self._plies = purpose.games, 0
        self._samples: list[tuple[int, Features, Sequence[float]]] = []

    def work(self, turn: Turn[Any]) -> None:
        reserve = (1 - self.purpose.time_share) * turn.budget.seconds
        while self._games_left and turn.remaining() > reserve and not turn.cancelled():
            self._games_left -= 1
            if not self._play_game(turn):
                self._games_left = 0
            elif not self._games_left or self._plies > MOST_PLIES:
                self._games_left = 0
                self._fit()

    def _play_game(self, turn: Turn[Any]) -> bool:
        """Add some positions of one random game. Returns False if the rules do not suit the purpose."""
        rules, objective, policy = self.rules, objective_of(self.rules), playout_policy(self.rules)
        states: list[Any] = []
        self._dice.forget()
        with drawing_from(self._dice):
            state = rules.start(0)
            while (moves := rules.moves(state)) and len(states) < LONGEST_PLAYOUT and not turn.expired():
                states.append(state)
                move = policy(state, moves, self._random) if policy else self._random.choice(moves)
                state = rules.play(state, move)
            outcome = rules.outcome(state)
            self._plies += len(states)
            if outcome is None and turn.expired():
                self.repeatable = False
                return True
            if outcome is None or not states:
                return False
            if self.purpose.few_values_only and not (self._has_features or _has_few_values(state)):
                return False
            payoffs = objective.scores(objective.playout_values(state))
            reached = states[: ceil(self.purpose.reach * len(states))]
            for state in self._random.choices(reached, k=POSITIONS_PER_GAME):
                self._samples.append((rules.turn(state), self._features(state), payoffs))
        return True

    def _features(self, state: Any) -> Features:
        found = _found_features(state, self.purpose)
        if not self._has_features:
            return found
        by_seat = [features_of(self.rules, state, seat) for seat in range(len(self.rules.seats))]
        numbers = islice(chain.from_iterable(zip(*by_seat, strict=True)), MOST_FEATURES)
        given: Features = {("given", index): float(number) for index, number in enumerate(numbers)}
        return given | found

    def _fit(self) -> None:
        samples, self._samples = self._samples, []
        common = Counter(name for _, features, _ in samples for name in features).most_common(MOST_FEATURES)

        def vector(features: Features) -> list[float]:
            return [features.get(name, 0.0) for name, _ in common]

        by_mover = [
            [(vector(features), payoffs) for mover, features, payoffs in samples if mover == seat]
            for seat in range(len(self.rules.seats))
        ]
        if not (common and all(by_mover)):
            return
        models = [_regression(examples, self._random) for examples in by_mover]
        errors = [
            (model.payoffs(model.inputs(features))[0] - payoffs[0]) ** 2
            for model, examples in zip(models, by_mover, strict=True)
            for features, payoffs in examples
        ]

        def evaluation(state: Any) -> Sequence[float]:
            model = models[self.rules.turn(state)]
            inputs = model.inputs(vector(self._features(state)))
            return model.payoffs([CONFIDENCE * x for x in inputs])

        explained = 1 - fmean(errors) / (pvariance([float(payoffs[0]) for *_, payoffs in samples]) or 1e-9)
        if explained > self.purpose.least_fit:
            self.evaluation = evaluation


def _has_few_values(state: Any) -> bool:
    values = list(leaves(state))
    return len(values) <= FEW_VALUES and all(
        value is None
        or isinstance(value, int | float)
        or (isinstance(value, str) and len(value) <= FEW_VALUES)
        for value in values
    )


def _found_features(state: Any, purpose: Purpose) -> Features:
    """A large number is taken for a set of squares, except where there are dice, since it may be the seed."""
    values = list(leaves(state))
    few = len(values) <= FEW_VALUES
    features: Features = {}
    for index, value in enumerate(values):
        if isinstance(value, str):
            for symbol in dict.fromkeys(value):
                features[symbol] = features.get(symbol, 0.0) + value.count(symbol)
        elif isinstance(value, Pieces):
            codes = value.codes()
            for code in sorted(set(codes) - {0}):
                features[index, "pieces", code] = float(codes.count(code))
        elif isinstance(value, frozenset | Region):
            features[index] = float(len(value))
        elif not few:
            if isinstance(value, int | Enum):
                features[value, "count"] = features.get((value, "count"), 0.0) + 1
        elif isinstance(value, int | float) and abs(value) < LARGEST_NUMBER:
            features[index] = float(value)
        elif isinstance(value, int) and not purpose.few_values_only:
            features[index, "bits"] = float(value.bit_count())
    return features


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


_kept: dict[Purpose, Fit] = {}


def fitted_evaluation(turn: Turn[Any], purpose: Purpose) -> Evaluation | None:
    """None if the game does not suit one, or it is not ready yet. It depends on nothing but the rules."""
    kept, must_repeat = _kept.get(purpose), turn.lines and turn.budget.nodes
    if kept is None or kept.rules is not turn.rules or (must_repeat and not kept.repeatable):
        _kept[purpose] = Fit(turn.rules, purpose)
    _kept[purpose].work(turn)
    return _kept[purpose].evaluation
