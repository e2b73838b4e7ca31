"""What training produces: a design and its weights."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from attrs import define

from ..data import structure
from .design import Design
from .inputs import Array
from .kernel.planes import NOBODY, OTHER, OWN
from .kernel.readers import Encoder
from .moves import MoveParts
from .networks import Network, network_for

SPREAD = "spread"
"""The array whose one number is how far values typically move in a ply. The search explores in proportion."""


@define(eq=False)
class Model:
    design: dict[str, Any]
    """A `Design`, as JSON values."""
    weights: dict[str, Array]
    games: int = 0
    """The games of self-play so far."""

    @cached_property
    def network(self) -> Network:
        return network_for(structure(self.design, Design))

    def check(self) -> None:
        """Raise ValueError if the design is malformed, or the weights do not fit it."""
        try:
            network = self.network
            design, shapes = network.design, {name: shape for name, (shape, _) in network.shapes().items()}
            if shapes | {SPREAD: (1,)} != {name: array.shape for name, array in self.weights.items()}:
                raise ValueError("the weights do not fit the network")
            if not all(np.isfinite(array).all() for array in self.weights.values()):
                raise ValueError("some weights are not numbers")
            if design.layout and not set(design.layout.owners) <= {OWN, OTHER, NOBODY}:
                raise ValueError("a piece belongs to no seat")
            width = Encoder(design.schema, design.feature_schema, None, None).width
            rows = np.repeat(np.array([0, 1, 2, 255] * design.seats, np.uint8), width).reshape(-1, width)
            rows[:, 0] = np.arange(len(rows)) // 4
            network.forward(self.weights, rows, np.random.default_rng(0))
            MoveParts.of(design)
        except (
            ArithmeticError,
            AssertionError,
            LookupError,
            MemoryError,
            RecursionError,
            TypeError,
        ) as error:
            raise ValueError(f"the design is malformed: {error}") from None

    def __getstate__(self) -> tuple[Any, ...]:
        return self.design, self.weights, self.games

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.design, self.weights, self.games = state


def merged(base: Model, results: Sequence[Model]) -> Model:
    """The mean of several models that each practised from `base` (local stochastic gradient descent).

    An n-tuple's entry is averaged over only those that changed it, since most are seldom looked up.
    """
    weights = {}
    for name, old in base.weights.items():
        changes = np.array([result.weights[name] - old for result in results])
        learners = np.maximum(1, np.count_nonzero(changes, axis=0)) if name == "tuples" else len(results)
        weights[name] = (old + changes.sum(axis=0) / learners).astype(np.float32)
    return Model(base.design, weights, base.games + sum(result.games - base.games for result in results))
