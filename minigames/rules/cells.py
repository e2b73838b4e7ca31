"""The names of a square board's cells: `a1` is bottom left, and no letter is skipped."""

import re
from string import ascii_lowercase

from .rules import IllegalMove, UnreadableMove

_CELL = re.compile(r"\s*([a-z])[\s,-]*([0-9]{1,4})\s*")


def cell_name(column: int, row: int) -> str:
    """The name of a cell, with both coordinates counted from 0 at the bottom left."""
    return f"{ascii_lowercase[column]}{row + 1}"


def parse_cell(text: str, columns: int, rows: int) -> tuple[int, int]:
    """The column and row that `text` names, in any case or spacing. Raises IllegalMove otherwise."""
    match = _CELL.fullmatch(text.lower())
    if not match:
        example = cell_name(columns // 2, rows // 2)
        raise UnreadableMove(f'"{text.strip()}" is not a cell: give a letter and a number, like {example}')
    column, row = ascii_lowercase.index(match[1]), int(match[2]) - 1
    if column >= columns or not 0 <= row < rows:
        corner = cell_name(columns - 1, rows - 1)
        raise IllegalMove(f"{cell_name(column, row)} is off the board, which runs from a1 to {corner}")
    return column, row
