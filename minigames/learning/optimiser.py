"""Gradient descent: Muon for a convolution's matrices, sparse steps for the n-tuples, and Adam for the rest."""

from math import sqrt

import numpy as np

from .inputs import Array
from .networks import DenseNetwork, Errors, Network

MOMENTUM, MEMORY = 0.9, 0.995
MUON_RATE, MUON_ITERATIONS, MUON_WIDTH = 0.2, 5, 16
"""Muon's share of the rate, and the narrowest matrix that it serves. On dense layers it costs what it gains."""
WARM_UP = 30
"""The steps over which the rate climbs from nothing, since the first gradients say little about their usual size."""
DECAY = 0.02
"""Weight decay, as a share of the rate."""
TUPLE_RATE = 40.0
"""The n-tuples' step, as a multiple of the layers' rate. It is shared among a position's entries."""
CROWDING = 4.0
"""An entry's step begins to shrink when about this many rows of a batch share it."""


class Optimiser:
    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._means: dict[str, Array] = {}
        self._squares: dict[str, Array] = {}
        self._uses: Array | None = None

    def step(self, weights: dict[str, Array], errors: Errors, rate: float) -> None:
        """Learn from the errors of the network's last batch."""
        network = self._network
        gradients = network.backward(weights, errors)
        self._steps += 1
        rate *= min(1, self._steps / WARM_UP)
        size = rate * sqrt(1 - MEMORY**self._steps) / (1 - MOMENTUM**self._steps)
        uses_muon = not isinstance(network, DenseNetwork)
        for name, gradient in gradients.items():
            if name not in self._means:
                self._means[name], self._squares[name] = np.zeros_like(gradient), np.zeros_like(gradient)
            mean, square = self._means[name], self._squares[name]
            # The tiny term keeps an idle weight's averages from becoming denormal numbers, which are slow.
            gradient += 1e-12
            mean += (1 - MOMENTUM) * (gradient - mean)
            weights[name] *= 1 - DECAY * rate
            if uses_muon and gradient.ndim == 2 and min(gradient.shape) >= MUON_WIDTH:
                step = _orthogonal(MOMENTUM * mean + (1 - MOMENTUM) * gradient)
                weights[name] -= MUON_RATE * rate * sqrt(max(gradient.shape)) * step
            else:
                square += (1 - MEMORY) * (gradient * gradient - square)
                weights[name] -= size * mean / (np.sqrt(square) + 1e-4)
        if isinstance(network, DenseNetwork) and "tuples" in weights:
            self._step_tuples(weights["tuples"], network.entries, errors.values, rate)

    def _step_tuples(self, tables: Array, entries: Array, errors: Array, rate: float) -> None:
        """An entry that many rows of a batch share takes a smaller step for each, or together they would overshoot."""
        if self._uses is None:
            self._uses = np.zeros(tables.shape[1], np.float32)
        flat = entries.ravel()
        np.add.at(self._uses, flat, np.float32(1))
        shares = 1 / np.sqrt(1 + self._uses.take(entries) / np.float32(CROWDING))
        self._uses[flat] = 0
        size = TUPLE_RATE * rate * (4 if self._network.design.is_bounded else 1) / entries.shape[1]
        for table, own in zip(tables, errors.T, strict=True):
            np.add.at(table, flat, (shares * (np.float32(-size) * own)[:, None]).ravel())


def _orthogonal(matrix: Array) -> Array:
    """The matrix with every singular value brought near to 1, by Newton-Schulz iteration with Muon's coefficients."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / float(np.linalg.norm(matrix) + 1e-7)
    for _ in range(MUON_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
