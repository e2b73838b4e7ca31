"""Cells such as "J7" in the C program's JSON. Some of its versions number the top row 0, and later ones 1."""

import re
from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from ..rules.points import STONES

LETTERS = "ABCDEFGHJKLMNOPQRST"

_LETTERED = re.compile(rf"\s*[{LETTERS}]\s*[0-9]{{1,4}}\s*", re.IGNORECASE | re.ASCII)
_SYMBOLS = {"X": "X", "✕": "X", "O": "O", "○": "O"}

Stones = set[tuple[int, int, str]]
"""The column, row and side of each stone."""


@frozen
class Rows:
    """How a game numbers the rows of its lettered cells."""

    first: int
    evidence: Literal["shown", "none", "contradicted"]
    """Whether the game shows that, leaves it open, or has a `board_state` that fits neither count."""


def is_lettered(cell: str) -> bool:
    return bool(_LETTERED.fullmatch(cell))


def place_of(cell: str | list[int], first_row: int) -> tuple[int, int]:
    """The column and row of a cell in either form, from 0 at the top left."""
    if isinstance(cell, str):
        return LETTERS.index(cell[0].upper()), int(cell[1:]) - first_row
    return cell[1], cell[0]


def pictured_stones(board_state: Sequence[str]) -> Stones:
    return {
        (column, row, _SYMBOLS[symbol])
        for row, text in enumerate(board_state)
        for column, symbol in enumerate("".join(text[:200].upper().split()))
        if symbol in _SYMBOLS
    }


def count_rows(cells: Sequence[str | list[int]], board_state: Sequence[str], size: int) -> Rows:
    """The count that keeps the stones on the board and agrees with its picture; failing that, from 1."""
    if not any(isinstance(cell, str) for cell in cells):
        return Rows(1, "shown")
    readings = {
        first: {(*place_of(cell, first), STONES[ply % 2]) for ply, cell in enumerate(cells)}
        for first in (1, 0)
    }
    possible = [first for first, stones in readings.items() if all(0 <= row < size for _, row, _ in stones)]
    if picture := pictured_stones(board_state):
        # A client may add a move, or take some back, without drawing the board again.
        fitting = [first for first in possible if picture <= readings[first] or readings[first] <= picture]
        if not fitting:
            return Rows(max(possible, default=1), "contradicted")
        possible = fitting
    return Rows(max(possible, default=1), "shown" if len(possible) == 1 else "none")
