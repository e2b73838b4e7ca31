"""Fit the network of `ai/kernel/network.py` to files of `selfplay` games. Needs NumPy and Numba.

The value is fitted to each position's expected result and the policy to its best move, both by cross-entropy.
"""

import zlib
from itertools import combinations, combinations_with_replacement

import click
import numba
import numpy as np

from minigames_gomoku.ai.kernel import network as kernel
from minigames_gomoku.ai.kernel.features import (
    KIND,
    KIND_BITS,
    KINDS,
    ROUGH_KINDS,
    block_numbers,
    blocks_across,
)
from minigames_gomoku.ai.kernel.network import (
    BLOCKING,
    HIDDEN,
    HIDDEN_BIASES,
    JOINT,
    MAKING,
    OUTPUT,
    OWN,
    PRIORS,
    RELATION_WEIGHTS,
    ROWS,
    THEIRS,
    WIDTH,
)
from minigames_gomoku.ai.kernel.shapes import DEAD, OPEN_FOUR, OPEN_ONE

from ..network import adam_step, step_size
from .samples import CHOICES, read_samples
from .selfplay import SIZE, empty_position

BATCH, KEPT_BACK = 512, 20_000
FIRST_STEP, DECAY = 4e-3, 0.03
POLICY_SHARE = 0.12
"""The weight of the policy's loss beside the value's."""
POOLING = 1 / 8
ACROSS = blocks_across(SIZE)
REGIONS = ACROSS * ACROSS
KIND_COUNT = len(KINDS)


def shared_parts():
    """A kind's row also sums weights for its shapes and their pairs, so rare kinds learn from common ones."""
    shapes = range(DEAD, OPEN_FOUR + 1)
    parts = [*combinations_with_replacement(shapes, 2), *combinations(shapes, 1)]
    counts = np.zeros((KIND_COUNT, len(parts)), np.float32)
    for number, kind in enumerate(KINDS):
        for part in (*combinations(kind, 2), *combinations(kind, 1)):
            counts[number, parts.index(part)] += (part[-1] > OPEN_ONE) / len(part)
    return counts


@numba.njit(fastmath=True, inline="always")
def _rows_of(own, theirs):
    joint = (own >> KIND_BITS) * ROUGH_KINDS + (theirs >> KIND_BITS)
    return OWN + (own & KIND), THEIRS + (theirs & KIND), JOINT + joint


@numba.njit(fastmath=True)
def _learn(weights, slope, samples, block_of, chosen):
    """Add the gradient to `slope`. Returns the value's squared error, the policy's loss, and the number of choices."""
    zero, one, two = np.float32(0), np.float32(1), np.float32(2)
    size = (REGIONS + ACROSS + 1) * WIDTH
    blocks, units, pulls = np.zeros(size, np.float32), np.zeros(size, np.float32), np.zeros(size, np.float32)
    pooled, hidden, pooled_pull, hidden_pull = np.zeros((4, WIDTH), np.float32)
    contexts, odds = np.zeros((CHOICES, WIDTH), np.float32), np.zeros(CHOICES, np.float32)
    grid, unit_grid, pull_grid = blocks.reshape(-1, WIDTH), units.reshape(-1, WIDTH), pulls.reshape(-1, WIDTH)
    priors, prior_slopes = weights[PRIORS:].reshape(-1), slope[PRIORS:].reshape(-1)
    totals = np.zeros(3)
    for number in chosen:
        kinds = samples.kinds[number]
        blocks[:] = 0
        for point in range(len(block_of)):
            if kinds[0, point] | kinds[1, point]:
                own, theirs, joint = _rows_of(kinds[0, point], kinds[1, point])
                block = block_of[point]
                for at in range(WIDTH):
                    grid[block, at] += weights[own, at] + weights[theirs, at] + weights[joint, at]
        pooled[:] = 0
        for region in range(REGIONS):
            for at in range(WIDTH):
                unit = grid[region, at] + grid[region + 1, at] + grid[region + ACROSS, at]
                unit = min(max(unit + grid[region + ACROSS + 1, at], zero), one)
                unit_grid[region, at] = unit
                pooled[at] += unit * unit * np.float32(POOLING)
        value = samples.bases[number]
        for row in range(WIDTH):
            total = weights[HIDDEN_BIASES, row]
            for at in range(WIDTH):
                total += pooled[at] * weights[HIDDEN + row, at]
            hidden[row] = min(max(total, zero), one)
            value += hidden[row] * hidden[row] * weights[OUTPUT, row] + pooled[row] * weights[OUTPUT + 1, row]

        pull = np.float32(1 / (1 + np.exp(-value)) - samples.results[number])
        totals[0] += pull * pull
        for at in range(WIDTH):
            slope[OUTPUT, at] += pull * hidden[at] * hidden[at]
            slope[OUTPUT + 1, at] += pull * pooled[at]
            hidden_pull[at], pooled_pull[at] = pull * weights[OUTPUT, at], pull * weights[OUTPUT + 1, at]
        pulls[:] = 0

        count = np.sum(samples.choices[number] >= 0)
        for choice in range(count):
            point = samples.choices[number, choice]
            own, theirs, first = kinds[0, point] & KIND, kinds[1, point] & KIND, block_of[point] - ACROSS - 1
            total = priors[own] + priors[KIND_COUNT + theirs]
            for relation in samples.relations[number, choice]:
                total += priors[RELATION_WEIGHTS + relation]
            for at in range(WIDTH):
                context = hidden[at] * hidden[at] + unit_grid[first, at] ** 2 + unit_grid[first + 1, at] ** 2
                context += unit_grid[first + ACROSS, at] ** 2 + unit_grid[first + ACROSS + 1, at] ** 2
                contexts[choice, at] = context
                total += context * (weights[MAKING + own, at] + weights[BLOCKING + theirs, at])
            odds[choice] = np.exp(min(total, np.float32(40)))
        if count:
            odds[:count] /= odds[:count].sum()
            totals[1] -= np.log(odds[0] + 1e-6)
            totals[2] += 1
            odds[0] -= one
        for choice in range(count):
            point, pull = samples.choices[number, choice], odds[choice] * np.float32(POLICY_SHARE)
            own, theirs, first = kinds[0, point] & KIND, kinds[1, point] & KIND, block_of[point] - ACROSS - 1
            prior_slopes[own] += pull
            prior_slopes[KIND_COUNT + theirs] += pull
            for relation in samples.relations[number, choice]:
                prior_slopes[RELATION_WEIGHTS + relation] += pull
            for row in (MAKING + own, BLOCKING + theirs):
                for at in range(WIDTH):
                    slope[row, at] += pull * contexts[choice, at]
            for at in range(WIDTH):
                contexts[choice, at] = pull * (weights[MAKING + own, at] + weights[BLOCKING + theirs, at])
                hidden_pull[at] += contexts[choice, at]
            for region in (first, first + 1, first + ACROSS, first + ACROSS + 1):
                for at in range(WIDTH):
                    pull_grid[region, at] += contexts[choice, at]

        for row in range(WIDTH):
            if zero < hidden[row] < one:
                pull = two * hidden[row] * hidden_pull[row]
                slope[HIDDEN_BIASES, row] += pull
                for at in range(WIDTH):
                    slope[HIDDEN + row, at] += pull * pooled[at]
                    pooled_pull[at] += pull * weights[HIDDEN + row, at]
        for region in range(REGIONS):
            for at in range(WIDTH):
                unit = unit_grid[region, at]
                pull = pull_grid[region, at] + pooled_pull[at] * np.float32(POOLING)
                pull_grid[region, at] = two * pull * (unit if unit < one else zero)
        for block in range(ACROSS + 1, REGIONS):
            for at in range(WIDTH):
                pull = pull_grid[block, at] + pull_grid[block - 1, at] + pull_grid[block - ACROSS, at]
                grid[block, at] = pull + pull_grid[block - ACROSS - 1, at]
        for point in range(len(block_of)):
            if kinds[0, point] | kinds[1, point]:
                block = block_of[point]
                for row in _rows_of(kinds[0, point], kinds[1, point]):
                    for at in range(WIDTH):
                        slope[row, at] += grid[block, at]
    return totals


class Model:
    """The parameters: the kernel's rows, then the shared parts of the four tables of kinds and of their priors."""

    TABLES = (OWN, THEIRS, MAKING, BLOCKING)

    def __init__(self, chance):
        self.parts = shared_parts()
        self.parameters = np.zeros((ROWS + 5 * self.parts.shape[1], WIDTH), np.float32)
        self.shared = self.parameters[ROWS:].reshape(5, -1, WIDTH)
        self.shared[:2] = chance.normal(0, 0.08, self.shared[:2].shape)
        self.parameters[HIDDEN : HIDDEN + WIDTH] = chance.normal(0, 0.1, (WIDTH, WIDTH))
        self.parameters[HIDDEN_BIASES], self.parameters[OUTPUT] = 0.4, chance.choice([-0.3, 0.3], WIDTH)
        # Rows that few samples use take smaller steps.
        self.scales = np.ones((ROWS, 1), np.float32)
        self.scales[:HIDDEN] = 0.15
        self.scales[[OWN, THEIRS, JOINT]] = 0

    def weights(self):
        weights = self.parameters[:ROWS] * self.scales
        for first, shared in zip(self.TABLES, self.shared, strict=False):
            weights[first : first + KIND_COUNT] += 0.5 * self.parts @ shared
        weights[PRIORS:].reshape(-1)[: 2 * KIND_COUNT] += (self.parts @ self.shared[4, :, :2]).T.ravel()
        return weights

    def complete(self, slope):
        """Carry the rows' gradient on to the shared parts."""
        shared = slope[ROWS:].reshape(self.shared.shape)
        for number, first in enumerate(self.TABLES):
            shared[number] = self.parts.T @ slope[first : first + KIND_COUNT]
        shared[4, :, :2] = self.parts.T @ slope[PRIORS:].reshape(-1)[: 2 * KIND_COUNT].reshape(2, -1).T
        slope[:HIDDEN] *= 0.02


def fit(samples, epochs):
    chance, position = np.random.default_rng(0), empty_position()
    block_of = np.array(list(block_numbers(position)))[list(position.cells)]
    model, seen = Model(chance), len(samples.results) - KEPT_BACK
    slope, momentum, variance = np.zeros((3, *model.parameters.shape), np.float32)
    batches, number = seen // BATCH, 0
    for epoch in range(epochs):
        totals = 0
        for chosen in np.array_split(chance.permutation(seen), batches):
            number += 1
            totals += _learn(model.weights(), slope[:ROWS], samples, block_of, chosen)
            model.complete(slope)
            size = step_size(FIRST_STEP, number / (epochs * batches))
            adam_step(
                model.parameters,
                slope,
                momentum,
                variance,
                *np.float32([size, max(0.001, 1 / number), DECAY]),
            )
        kept = _learn(model.weights(), slope[:ROWS].copy(), samples, block_of, seen + np.arange(KEPT_BACK))
        click.echo(
            f"pass {epoch + 1}: {_losses(totals, seen)}; on those kept back, {_losses(kept, KEPT_BACK)}",
            err=True,
        )
    return model.weights()


def _losses(totals, count):
    return f"RMS error {np.sqrt(totals[0] / count):.4f}, {np.exp(totals[1] / totals[2]):.2f} moves in doubt"


def quantised(weights):
    scales = np.full((ROWS, 1), kernel.WEIGHT_UNIT, np.float32)
    scales[:MAKING] = kernel.UNIT << kernel.FINE_BITS
    return zlib.compress((weights * scales).round().clip(-16_000, 16_000).astype("<i2").tobytes(), 9)


@click.command(help=__doc__)
@click.argument("output", type=click.File("wb"))
@click.argument("files", type=click.File(), nargs=-1, required=True)
@click.option("--epochs", default=4, show_default=True)
def main(output, files, epochs):
    output.write(quantised(fit(read_samples(files), epochs)))


if __name__ == "__main__":
    main()
