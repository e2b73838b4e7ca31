"""Sliding every line of a board, with what happens to each line remembered."""

from collections.abc import Callable
from typing import Final

from .pieces import Pieces

MOST_LINES: Final = 1 << 17
"""It caps the memory of the lines that are remembered."""


class Slider:
    def __init__(self, ways: dict[str, list[list[int]]], slide: Callable[[bytes], tuple[bytes, int]]) -> None:
        self.ways = ways
        self.slide = slide
        self.known: dict[int, tuple[bytes, int]] = {}

    def moves(self, pieces: Pieces) -> dict[str, tuple[bytes, int]]:
        codes = pieces.codes()
        moves: dict[str, tuple[bytes, int]] = {}
        for name, lines in self.ways.items():
            after = bytearray(codes)
            total, has_changed = 0, False
            for cells in lines:
                line, points = self.slid(codes, cells)
                total += points
                for index in range(len(cells)):
                    if line[index] != codes[cells[index]]:
                        after[cells[index]] = line[index]
                        has_changed = True
            if has_changed:
                moves[name] = bytes(after), total
        return moves

    def slid(self, codes: bytes, cells: list[int]) -> tuple[bytes, int]:
        key = 1
        for cell in cells:
            key = key * 256 + codes[cell]
        found = self.known.get(key)
        if found is not None:
            return found
        if len(self.known) >= MOST_LINES:
            self.known.clear()
        line, points = self.slide(bytes([codes[cell] for cell in cells]))
        result = line.ljust(len(cells), b"\0"), points
        self.known[key] = result
        return result
