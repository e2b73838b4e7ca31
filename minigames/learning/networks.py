"""The two networks. Each gives values and a policy's logits for a batch of rows, and can work out its gradients."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

import numpy as np

from .design import Design
from .inputs import Array, Inputs
from .kernel.planes import Planes
from .moves import word_traits

Weights = Mapping[str, Array]
Shapes = dict[str, tuple[tuple[int, ...], float]]
"""Each array's shape, and the deviation of its first values."""


class Errors(NamedTuple):
    """The gradients of the loss for a network's outputs, before any squashing."""

    values: Array
    logits: Array | None = None
    final_rows: Array | None = None
    """Not a gradient, but the row at the end of each game, whose board a convolution learns to foresee."""


class Network(ABC):
    BATCH = 256

    def __init__(self, design: Design) -> None:
        self.design, self.inputs = design, Inputs(design)
        self.policy_width = design.roles * design.cells + len(design.words) + 1

    @abstractmethod
    def shapes(self) -> Shapes: ...

    @abstractmethod
    def forward(
        self, weights: Weights, rows: Array, random: np.random.Generator | None = None
    ) -> tuple[Array, Array]:
        """The values and the logits. With `random`, each board is turned, and `backward` may follow."""

    @abstractmethod
    def backward(self, weights: Weights, errors: Errors) -> dict[str, Array]:
        """The gradients for the last batch, summed over its rows."""

    def outputs(self, weights: Weights, rows: Array) -> tuple[Array, Array]:
        """As `forward`, in batches that fit in the processor's cache."""
        if len(rows) <= self.BATCH:
            return self.forward(weights, rows)
        parts = [self.forward(weights, rows[at : at + self.BATCH]) for at in range(0, len(rows), self.BATCH)]
        values, logits = map(np.concatenate, zip(*parts, strict=True))
        return values, logits

    def _squashed(self, outputs: Array) -> Array:
        return 0.5 + 0.5 * np.tanh(0.5 * outputs) if self.design.is_bounded else outputs


def _layer(name: str, inputs: int, outputs: int, gain: float = 1.0) -> Shapes:
    return {name: ((inputs, outputs), gain * sqrt(2 / max(1, inputs))), f"{name}_bias": ((outputs,), 0.0)}


def _apply(weights: Weights, name: str, inputs: Array) -> Array:
    outputs: Array = inputs @ weights[name]
    outputs += weights[f"{name}_bias"]
    return outputs


def _rectified(values: Array) -> Array:
    return np.maximum(values, np.float32(0), out=values)


def _centred(values: Array) -> Array:
    values -= values.mean(axis=1, keepdims=True)
    return values


def _gradients(name: str, inputs: Array, errors: Array) -> dict[str, Array]:
    return {name: inputs.T @ errors, f"{name}_bias": np.ones(len(errors), np.float32) @ errors}


class DenseNetwork(Network):
    """Two hidden layers over the inputs, and beside them the board's n-tuples, whose entries add to the values."""

    POLICY_HIDDEN = (128, 128)

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        layout = design.layout
        self._kinds = len(layout.owners) if layout else 0
        self._cell_inputs = design.cells * max(0, self._kinds - 1)
        self._hidden = self.POLICY_HIDDEN if design.has_policy else (128, 32) if layout else (160, 64)
        offsets: list[int] = []
        self._table_size = 0
        places = np.zeros((design.cells, sum(map(len, layout.tuples)) if layout else 0), np.float32)
        for images in layout.tuples if layout else ():
            if len(set(map(len, images))) != 1:  # wrapping an index that is far out of range takes for ever
                raise ValueError("the n-tuples that share a table differ in length")
            for image in images:
                places[image, len(offsets)] = self._kinds ** np.arange(len(image))
                offsets.append(self._table_size)
            self._table_size += self._kinds ** len(images[0])
        self._places, self._offsets = places, np.array(offsets, np.float32)
        self._traits = word_traits(design)
        self._copies = 1 if layout and layout.seats_are_alike else design.seats

    def shapes(self) -> Shapes:
        first, second = self._hidden
        shapes = _layer("first", self.inputs.count + self._cell_inputs, first) | _layer(
            "second", first, second
        )
        shapes |= _layer("values", second, self.design.outputs, 0.1)
        if self.design.has_policy:
            shapes |= _layer("policy", second, len(self._traits), 0.01)
        if self._table_size:
            shapes["tuples"] = ((self.design.outputs, self._copies * self._table_size), 0.0)
        return shapes

    def forward(
        self, weights: Weights, rows: Array, random: np.random.Generator | None = None
    ) -> tuple[Array, Array]:
        vector = self.inputs.vector(rows, self._cell_inputs)
        if self.design.layout:
            cells = self.inputs.cells(rows, self.inputs.orders(rows, random))
            pieces = cells[:, None, :] == np.arange(1, self._kinds, dtype=np.uint8)[:, None]
            vector[:, self.inputs.count :] = pieces.reshape(len(rows), -1)
        first = _rectified(_apply(weights, "first", vector))
        second = _rectified(_apply(weights, "second", first))
        values, logits = (
            _apply(weights, "values", second),
            np.zeros((len(rows), self.policy_width), np.float32),
        )
        if self._table_size:
            entries = cells.astype(np.float32) @ self._places
            entries += self._offsets
            if self._copies > 1:
                entries += rows[:, :1] * np.float32(self._table_size)
            self._entries = entries.astype(np.intp)
            ones = np.ones(len(self._offsets), np.float32)
            for output, table in enumerate(weights["tuples"]):
                values[:, output] += table.take(self._entries, mode="wrap") @ ones
        if self.design.has_policy:
            logits[:, :-1] = _apply(weights, "policy", second) @ self._traits
        self._layers = vector, first, second
        return self._squashed(values), logits

    def backward(self, weights: Weights, errors: Errors) -> dict[str, Array]:
        vector, first, second = self._layers
        gradients, error = _gradients("values", second, errors.values), errors.values @ weights["values"].T
        if errors.logits is not None:
            by_trait = errors.logits[:, :-1] @ self._traits.T
            gradients |= _gradients("policy", second, by_trait)
            error += by_trait @ weights["policy"].T
        error *= second > 0
        gradients |= _gradients("second", first, error)
        error = error @ weights["second"].T
        error *= first > 0
        return gradients | _gradients("first", vector, error)

    @property
    def entries(self) -> Array:
        """For each row of the last batch, the n-tuples' entries that it looked up."""
        return self._entries


class ConvolutionalNetwork(Network):
    """Residual convolutions over the board's directions. Halfway, every cell is told the mean of them all."""

    BATCH = 16
    CHANNELS, LAYERS, HIDDEN = 16, 4, 64
    SHARE_SCALE = 4.0
    """The values read how much of the final board each kind is foreseen to hold. No error passes back that way."""
    FORESIGHT_WEIGHT = 4.0
    """How much the final board counts in the loss, beside the value and the policy."""

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        assert design.layout
        layout, cells = design.layout, design.cells
        self._planes = Planes(layout.neighbours, layout.owners, layout.sides)
        self._kinds, self._taps = len(layout.owners), len(layout.taps) + 1
        # The board has one more cell, which holds zeros and stands for all that is off the edge.
        self._near = np.array([range(cells), *layout.taps], np.intp).T.ravel() % (cells + 1)
        self._buffers: dict[int, Array] = {}
        self._opposite = [0, *(1 + (tap ^ 1) for tap in range(len(layout.taps)))]

    def shapes(self) -> Shapes:
        design, channels = self.design, self.CHANNELS
        shapes: Shapes = {
            "planes": ((self._planes.width, channels), 0.3),
            "places": ((design.cells, channels), 0.05),
            "inputs": ((self.inputs.count, channels), 0.1),
        }
        for layer in range(self.LAYERS):
            shapes |= _layer(f"convolution{layer}", self._taps * channels, channels, 0.5)
        return (
            shapes
            | _layer("pool", channels, channels, 0.2)
            | _layer("cells", channels, design.roles + self._kinds, 0.05)
            | _layer("hidden", 2 * channels, self.HIDDEN, 0.5)
            | _layer("head", self.HIDDEN, design.outputs + len(design.words), 0.05)
            | {"shares": ((self._kinds, design.outputs), 0.0)}
        )

    def _gathered(self, cells: Array, buffer: int) -> Array:
        """For each cell, its own channels and then those of the cell in each direction.

        The result lasts until the same `buffer` is asked for again. Fresh memory would cost more than the copying.
        """
        count, size = self.design.cells, len(cells) // self.design.cells
        padded = np.empty((size, count + 1, self.CHANNELS), np.float32)
        padded[:, :count], padded[:, count] = cells.reshape(-1, count, self.CHANNELS), 0
        if len(self._buffers.get(buffer, ())) < size:
            self._buffers[buffer] = np.empty((size, len(self._near), self.CHANNELS), np.float32)
        gathered = self._buffers[buffer][:size]
        padded.take(self._near, axis=1, out=gathered, mode="clip")
        return gathered.reshape(len(cells), -1)

    def forward(
        self, weights: Weights, rows: Array, random: np.random.Generator | None = None
    ) -> tuple[Array, Array]:
        design, size = self.design, len(rows)
        orders, vector = self.inputs.orders(rows, random), self.inputs.vector(rows)
        packed = self._planes.of(self.inputs.cells(rows, orders).tobytes())
        planes = np.frombuffer(packed, np.uint8).reshape(size * design.cells, -1).astype(np.float32)
        trunk = planes @ weights["planes"]
        boards = trunk.reshape(size, design.cells, -1)
        boards += weights["places"]
        boards += (vector @ weights["inputs"])[:, None]
        mean, kept = np.full(design.cells, 1 / design.cells, np.float32), []
        for layer in range(self.LAYERS):
            active = np.maximum(trunk, np.float32(0))
            if layer == self.LAYERS // 2:
                pooled = mean @ active.reshape(boards.shape)
                boards += _apply(weights, "pool", pooled)[:, None]
            near = self._gathered(active, 0 if random is None else 1 + layer)
            trunk += _apply(weights, f"convolution{layer}", near)
            if random is not None:
                kept.append((active, near))
        _rectified(trunk)
        summary = np.concatenate([mean @ boards, boards.max(axis=1)], axis=1)
        # The summary is all positive, so its units would fall silent together if they were not centred.
        hidden = _rectified(_centred(_apply(weights, "hidden", summary)))
        head, by_cell = _apply(weights, "head", hidden), _apply(weights, "cells", trunk)
        odds = np.exp(np.clip(by_cell[:, design.roles :], -20, 20))
        odds /= (odds @ np.ones(self._kinds, np.float32))[:, None]
        shares = self.SHARE_SCALE * (mean @ odds.reshape(size, design.cells, -1) - 1 / self._kinds)
        head[:, : design.outputs] += shares @ weights["shares"]
        logits = np.zeros((size, self.policy_width), np.float32)
        for role in range(design.roles):
            np.put_along_axis(
                logits, orders + role * design.cells, by_cell[:, role].reshape(size, -1), axis=1
            )
        logits[:, design.roles * design.cells : -1] = head[:, design.outputs :]
        self._kept = orders, vector, planes, kept, pooled, boards, summary, hidden, odds, shares
        return self._squashed(head[:, : design.outputs]), logits

    def backward(self, weights: Weights, errors: Errors) -> dict[str, Array]:
        design, channels = self.design, self.CHANNELS
        orders, vector, planes, kept, pooled, boards, summary, hidden, odds, shares = self._kept
        assert errors.logits is not None
        error = np.concatenate([errors.values, errors.logits[:, design.roles * design.cells : -1]], axis=1)
        gradients = _gradients("head", hidden, error)
        error = _centred((error @ weights["head"].T) * (hidden > 0))
        gradients |= _gradients("hidden", summary, error)
        summary_error = error @ weights["hidden"].T
        cell_error, trunk = self._cell_errors(errors, orders, odds), boards.reshape(-1, channels)
        gradients |= _gradients("cells", trunk, cell_error)
        error = cell_error @ weights["cells"].T
        by_board = error.reshape(boards.shape)
        by_board += summary_error[:, None, :channels] / design.cells
        by_board += summary_error[:, None, channels:] * (boards == summary[:, None, channels:])
        error *= trunk > 0
        for layer, (active, near) in reversed(list(enumerate(kept))):
            name = f"convolution{layer}"
            gradients |= _gradients(name, near, error)
            # A cell's error comes from the cell in each direction, through the weights of the opposite one.
            reverse = weights[name].reshape(-1, channels, channels)[self._opposite].transpose(0, 2, 1)
            passed = self._gathered(error, 0) @ reverse.reshape(-1, channels)
            if layer == self.LAYERS // 2:
                total = by_board.sum(axis=1)
                gradients |= _gradients("pool", pooled, total)
                passed.reshape(boards.shape)[...] += (total @ weights["pool"].T)[:, None] / design.cells
            passed *= active > 0
            error += passed
        return gradients | {
            "shares": shares.T @ errors.values,
            "planes": planes.T @ error,
            "places": by_board.sum(axis=0),
            "inputs": vector.T @ by_board.sum(axis=1),
        }

    def _cell_errors(self, errors: Errors, orders: Array, odds: Array) -> Array:
        design = self.design
        cell_errors = np.zeros((len(odds), design.roles + self._kinds), np.float32)
        assert errors.logits is not None
        for role in range(design.roles):
            cell_errors[:, role] = np.take_along_axis(
                errors.logits, orders + role * design.cells, axis=1
            ).ravel()
        if errors.final_rows is not None:
            odds[np.arange(len(odds)), self.inputs.cells(errors.final_rows, orders).ravel()] -= 1
            cell_errors[:, design.roles :] = odds * (self.FORESIGHT_WEIGHT / design.cells)
        return cell_errors


def network_for(design: Design) -> Network:
    return ConvolutionalNetwork(design) if design.has_policy and design.layout else DenseNetwork(design)
