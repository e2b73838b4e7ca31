"""Morris's moves in PGN and in lists: lettered or numbered points, and captures that are written apart."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from minigames.pgn import GameText, Line, Notation, ParsedGame

from .geometry import POINTS

NUMBERED_POINTS = {str(number): point for number, point in enumerate(POINTS, 1)}
"""PlayOK numbers the points row by row, from a7 to g1."""

# A point that is off the board is refused later, by its name.
_POINT = r"(?:[a-wyz][0-9]{1,2}+|[1-9][0-9]?+)"
_TAKES = r"[ \t]*+(?:-?/)?[x×:][ \t]*+"
_MOVE = rf"(?i:{_POINT}(?>(?:[ \t]*+[-–—][ \t]*+|{_TAKES}|(?=[a-z])){_POINT}){{0,9}}+(?![^\Wx]))"
# PlayOK's page has a link called TXT below the moves, which is often copied with them.
_FILLER = r",|TXT\b"
# In PGN a semicolon begins a comment. In a list with no tags it may also divide two moves.
_SEMICOLON = rf"|;(?=[ \t]*+(?i:x?{_POINT}|[01*\n]|\Z))"
_BARE_NUMBER = r"|[1-9][0-9]*+(?![^\s,;])(?! [-–—:])"

_SPELLING = str.maketrans({"–": "-", "—": "-", "×": "x", ":": "x", " ": None, "\t": None})
_LETTERED = re.compile("[a-wyz][0-9]", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(?<![0-9])([0-9]{1,5}+) ?[.…](?>[\s.…,]|TXT|\{[^{}]*+\})*+\Z")


def parse(source: GameText) -> tuple[ParsedGame, bool]:
    """A game with each of its words as one lettered turn, and whether the text has lettered points."""
    filler = _FILLER if source.has_tags else _FILLER + _SEMICOLON
    game = ParsedGame(source, _notation(filler))
    lettered = any(_LETTERED.search(" ".join(line.words)) for line in _lines(game.main_line))
    if lettered and _has_bare_numbers(game.main_line.words):
        game = ParsedGame(source, _notation(filler + _BARE_NUMBER))
    for line in _lines(game.main_line):
        for ply, word in enumerate(line.words):
            try:
                line.words[ply] = _in_letters(word, lettered)
            except ValueError as error:
                raise source.error(str(error), line.offsets[ply]) from None
    # A sentence may end with a numbered point and a full stop, which must not pass for a move number.
    main = game.main_line
    last = not lettered and _LAST_NUMBER.search(source.text, max(main.offsets, default=0), main.end)
    if last and int(last[1]) != len(main.words) // 2 + 1:
        raise source.error(
            f'"{last[1]}." is not the next move number; a move takes no full stop', last.start()
        )
    return game, lettered


def split_moves(text: str) -> list[str]:
    """The main line of pasted text. Text that is not a list of moves stays whole, for `parse` to refuse."""
    # A number on its own is more likely a slip than one of PlayOK's points.
    if not text.strip().isdigit():
        with suppress(ValueError):
            words = parse(GameText(text=text))[0].main_line.words
            if words and all(re.fullmatch(f"x?{_MOVE}", word) for word in words):
                return words
    return [text]


def _notation(filler: str) -> Notation:
    return Notation(move=_MOVE, continuation=f"(?i:{_TAKES}){_MOVE}", filler=filler)


def _lines(line: Line) -> Iterator[Line]:
    yield line
    for branches in line.variations.values():
        for branch in branches:
            yield from _lines(branch)


def _has_bare_numbers(words: list[str]) -> bool:
    """Among lettered points, bare numbers that count up from the start are move numbers: `1 d6 f4 2 d2`."""
    numbers = [word for word in words if word.isdecimal()]
    if not numbers or numbers[0] != words[0]:
        return False
    return numbers == [str(number) for number, _ in enumerate(numbers, int(numbers[0]))]


@lru_cache(maxsize=4096)
def _in_letters(word: str, lettered: bool) -> str:
    move = word.lower().translate(_SPELLING).replace("-/", "").replace("/", "")
    if lettered:
        if re.search("(?:^|[-x])[0-9]", move):
            raise ValueError(f'"{word}" has a numbered point, but other points of the game are lettered')
        return move if re.fullmatch(f"x?{_MOVE}", move) else word
    parts = re.split("([-x])", move)
    for number in filter(None, parts[::2]):
        if number not in NUMBERED_POINTS:
            raise ValueError(f"{number} is not a point: they are numbered from 1 to {len(POINTS)}")
    return "".join(NUMBERED_POINTS.get(part, part) for part in parts)
