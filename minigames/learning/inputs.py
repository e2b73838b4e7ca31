"""Turns rows of bytes into what a network reads: a vector of numbers, and the codes of a board's cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .design import Design

Array = NDArray[Any]


def as_rows(data: bytes, width: int) -> Array:
    return np.frombuffer(data, np.uint8).reshape(-1, width)


def cell_sums(rows: Array, slots: Array, radices: Sequence[int]) -> Array:
    """One number for what each cell holds, although it may be spread over several bytes."""
    sums = rows.take(slots[:, 0], axis=1).astype(np.intp)
    for part, radix in enumerate(radices[1:], 1):
        sums += rows.take(slots[:, part], axis=1) * np.intp(radix)
    return sums


class Inputs:
    def __init__(self, design: Design) -> None:
        self._flag_slots, values = np.array(design.flags, np.intp).reshape(-1, 2).T
        self._flag_values = values.astype(np.uint8)
        self._ramp_slots, lows, highs = np.array(design.ramps, np.intp).reshape(-1, 3).T
        self._lows, self._slopes = (
            lows.astype(np.float32),
            (1 / np.maximum(1, highs - lows)).astype(np.float32),
        )
        self.count = len(design.flags) + len(design.ramps)
        if layout := design.layout:
            self._slots, self._radices = np.array(layout.slots, np.intp), layout.radices
            self._codes = np.array(layout.codes, np.uint8)
            symmetries = layout.symmetries if layout.is_augmented else layout.symmetries[:1]
            self._orders = np.array(
                [[np.take(own, each) for each in symmetries] for own in layout.orientations]
            )
            """By seat and symmetry, the cells in the order in which the network sees them."""

    def vector(self, rows: Array, spare: int = 0) -> Array:
        """The flags and the ramps, and then `spare` columns for the caller to fill."""
        flags = len(self._flag_slots)
        vector = np.empty((len(rows), self.count + spare), np.float32)
        vector[:, :flags] = rows.take(self._flag_slots, axis=1) == self._flag_values
        ramps = rows.take(self._ramp_slots, axis=1).astype(np.float32)
        ramps -= self._lows
        ramps *= self._slopes
        vector[:, flags : self.count] = np.minimum(np.maximum(ramps, 0, out=ramps), 1, out=ramps)
        return vector

    def orders(self, rows: Array, random: np.random.Generator | None) -> Array:
        """For each row, the order of the cells: as its seat sees them and, with `random`, under any symmetry."""
        turns = 0 if random is None else random.integers(self._orders.shape[1], size=len(rows))
        orders: Array = self._orders[rows[:, 0], turns]
        return orders

    def cells(self, rows: Array, orders: Array) -> Array:
        """The code of each cell, as the row's seat sees it."""
        known = self._codes.shape[1]
        sums = np.minimum(cell_sums(rows, self._slots, self._radices), known - 1)
        sums += rows[:, :1] * np.intp(known)
        codes = self._codes.take(sums)
        cells: Array = codes.take(orders + np.arange(0, codes.size, codes.shape[1])[:, None])
        return cells
