"""lichess.org's table of puzzles. Its position is the one before the move that sets the puzzle."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import TextIO

from minigames import Challenge, plural

COLUMNS = ("PuzzleId", "FEN", "Moves", "Rating", "RatingDeviation", "Popularity", "NbPlays", "Themes")
"""The first columns of a table that has no header."""
NEEDED = ("PuzzleId", "FEN", "Moves", "Rating")
NOT_THEMES = {"one move", "short", "long", "very long", "advantage", "crushing", "equality", "mate"}
NOT_THEMES |= {"master", "master vs master", "super gm"}
"""The tags that tell a puzzle's length, result or origin, and not its idea."""
HIGHEST_RATING = 9999

_FEN = re.compile(r"(?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8} [wb] [\w -]{0,30}")
_MOVE = "[a-h][1-8][a-h][1-8][qrbn]?"
_PAIRS = re.compile(f"{_MOVE} {_MOVE}(?: {_MOVE} {_MOVE}){{0,99}}")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[a-z])(?=[0-9])|[\W_]")


def read(text: TextIO) -> Iterator[Challenge]:
    """Only the form of a row is checked, since there are millions. The host checks the moves when it picks a puzzle."""
    lines = enumerate(text, 1)
    for number, line in lines:
        delimiter = max(",;\t", key=line.count)
        cells = _cells(line, delimiter)
        names = ["".join(filter(str.isalpha, cell.lower())) for cell in cells]
        if "fen" in names:
            break
        if cells[1:] and _FEN.fullmatch(cells[1]):
            names, rows = [name.lower() for name in COLUMNS], chain([(number, line)], lines)
            return _puzzles(names, delimiter, rows)
    else:
        raise ValueError("it has no row of puzzles")
    return _puzzles(names, delimiter, lines)


def _puzzles(names: list[str], delimiter: str, lines: Iterator[tuple[int, str]]) -> Iterator[Challenge]:
    if missing := [name for name in NEEDED if name.lower() not in names]:
        raise ValueError(f"it has no column called {missing[0]}")
    places = [names.index(name.lower()) for name in (*NEEDED, "Themes") if name.lower() in names]
    rows = ((number, line) for number, line in lines if line.strip(f'{delimiter} "\n\x1a'))
    # Unlike a generator, a map can go on after a bad row.
    return map(partial(_puzzle, places, delimiter), rows)


def _cells(line: str, delimiter: str) -> list[str]:
    """A row is one line, so that a stray quotation mark spoils no other."""
    try:
        return [
            cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        ]
    except csv.Error:
        return []


def _puzzle(places: list[int], delimiter: str, row: tuple[int, str]) -> Challenge:
    number, cells = row[0], _cells(row[1], delimiter)
    if len(cells) <= max(places):
        raise ValueError(f"line {number} has too few columns")
    id, fen, moves, rating, *tags = [cells[place] for place in places]
    line = moves.lower().split()
    if not id:
        raise ValueError(f"line {number} has no PuzzleId")
    if not _FEN.fullmatch(fen):
        raise ValueError(f"line {number} has no FEN in its FEN column")
    if not _PAIRS.fullmatch(" ".join(line)):
        raise ValueError(f"line {number} needs an even number of moves such as e2e4")
    if not re.fullmatch(r"[0-9]{1,4}(?:\.0+)?", rating):
        raise ValueError(f"line {number} needs a whole number from 0 to {HIGHEST_RATING} as its Rating")
    names = [_theme(tag) for cell in tags for tag in cell.split()]
    text = "Find the best move."
    if "mate" in names:
        text = f"Win in {plural(len(line) // 2, 'move')}."
    return Challenge(
        id=f"lichess-{id}",
        challenger="Puzzle",
        series="puzzles",
        text=text,
        options={"position": fen},
        moves=line[:1],
        solutions=[line[1:]],
        rating=int(float(rating)),
        themes=[name for name in names if name and name not in NOT_THEMES],
    )


@lru_cache(maxsize=256)
def _theme(tag: str) -> str:
    """Such as "mate in 2" for mateIn2, and "attacking f2 f7" for attackingF2F7."""
    return " ".join(_BETWEEN_WORDS.sub(" ", unicodedata.normalize("NFC", tag)).lower().split())
