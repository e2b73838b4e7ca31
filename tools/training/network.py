"""Fits the kernels' small neural networks. Needs numpy and numba.

A sample is a few features, a stage, a base and an expected result. Each feature adds a row of weights to the units,
which are clipped to between 0 and 1, squared, and weighed by the stage's output row. With the base, that gives the
result's log-odds.
"""

from typing import NamedTuple

import click
import numba
import numpy as np

BATCH = 4096
LAST_STEP = 1e-5
LIMIT = 3.9
"""Keeps the kernels' sums within 16 bits."""


class Samples(NamedTuple):
    features: np.ndarray
    stages: np.ndarray
    bases: np.ndarray
    results: np.ndarray


@numba.njit(fastmath=True)
def _learn(weights, first_output, features, stages, bases, results, chosen, slope):
    """Add the gradient of the cross-entropy to `slope`, and return the squared error."""
    width = weights.shape[1]
    units, change = np.zeros(width, np.float32), np.zeros(width, np.float32)
    zero, one, error = np.float32(0), np.float32(1), 0.0
    for number in chosen:
        units[:] = 0
        for row in features[number]:
            for at in range(width):
                units[at] += weights[row, at]
        output, total = first_output + stages[number], bases[number]
        for at in range(width):
            units[at] = min(max(units[at], zero), one)
            total += units[at] * units[at] * weights[output, at]
        pull = np.float32(1 / (1 + np.exp(-total)) - results[number])
        error += pull * pull
        for at in range(width):
            slope[output, at] += pull * units[at] * units[at]
            change[at] = (pull + pull) * weights[output, at] * (units[at] if units[at] < one else zero)
        for row in features[number]:
            for at in range(width):
                slope[row, at] += change[at]
    return error


@numba.njit(fastmath=True)
def adam_step(weights, slope, momentum, variance, size, forgetting, decay):
    """One step of AdamW. It clears `slope`."""
    for row in range(weights.shape[0]):
        for at in range(weights.shape[1]):
            gradient, slope[row, at] = slope[row, at], 0
            momentum[row, at] += np.float32(0.1) * (gradient - momentum[row, at])
            variance[row, at] += forgetting * (gradient * gradient - variance[row, at])
            move = (
                momentum[row, at] / (np.sqrt(variance[row, at]) + np.float32(1e-3)) + decay * weights[row, at]
            )
            weights[row, at] = min(max(weights[row, at] - size * move, np.float32(-LIMIT)), np.float32(LIMIT))


def step_size(first, progress):
    """It falls along a cosine as `progress` goes from 0 to 1."""
    return LAST_STEP + (first - LAST_STEP) * (1 + np.cos(np.pi * progress)) / 2


def fit(seen, unseen, *, features, stages, width, epochs, first_step=4e-3, decay=0.1):
    """The features' rows and then the stages'."""
    chance = np.random.default_rng(0)
    active = seen.features.shape[1]
    weights = chance.normal(0.3 / active, 0.45 / active, (features + stages, width)).astype(np.float32)
    weights[features:] = chance.choice([-0.3, 0.3], width)
    slope, momentum, variance = np.zeros((3, *weights.shape), np.float32)
    batches, number = len(seen.results) // BATCH, 0
    for epoch in range(epochs):
        error = 0
        for chosen in np.array_split(chance.permutation(len(seen.results)), batches):
            number += 1
            error += _learn(weights, features, *seen, chosen, slope)
            size = step_size(first_step, number / (epochs * batches))
            adam_step(weights, slope, momentum, variance, *np.float32([size, max(0.001, 1 / number), decay]))
        missed = _learn(weights, features, *unseen, np.arange(len(unseen.results)), np.zeros_like(slope))
        errors = np.sqrt([error / len(seen.results), missed / len(unseen.results)])
        click.echo(
            f"pass {epoch + 1}: RMS error {errors[0]:.4f}, and {errors[1]:.4f} on those kept back", err=True
        )
    is_used = np.zeros(features, bool)
    is_used[seen.features.ravel()] = True
    weights[:features][~is_used] = 0
    return weights


def quantised(weights, features, unit, output_unit):
    """As 16-bit integers, in the kernel's units."""
    scales = np.where(np.arange(len(weights)) < features, unit, output_unit)
    return (weights * scales[:, None]).round().astype("<i2").tobytes()
