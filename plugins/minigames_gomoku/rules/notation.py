"""Lists of moves as people write them: `h8i9j8`, `h8, i9, j8` or `1. h8 i9 2. j8`."""

import re

CHOICES = ("black", "white")
"""The moves that take a colour under Swap2."""
NOT_STONES = (*CHOICES, "--")
"""PlayOK writes `--` for a turn that a choice skips."""

_LINK = re.compile(r"(?i)(?<!\S)(?:https?://)?(?:www\.)?playok\.com/\S{0,20}\?g=gm\+([a-z0-9]*)(?:#[0-9]*)?")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])[0-9]{1,4}(?:\.+(?!5-)|\))")
_SPACED_POINT = re.compile(r"(?i)(?<![^\s,;])([a-z])[ \t,-]{1,3}([0-9]{1,2})(?![^\s,;])")
_POINTS = re.compile(r"(?i)(?:[a-z][0-9]{1,4}-?)+")
_POINT = re.compile(r"(?i)[a-z][0-9]{1,4}")
_RESULT = re.compile(r"[01]-[01]|1/2-1/2|½-½|0\.5-0\.5|\*")


def split_words(text: str) -> list[str]:
    """The points and other words of a list, without its move numbers. Points that run together are parted."""
    text = _LINK.sub(r"\1", text)
    text = _SPACED_POINT.sub(r"\1\2", _MOVE_NUMBER.sub(" ", text))
    words = []
    for word in re.findall(r"[^\s,;]+", text):
        words += _POINT.findall(word) if _POINTS.fullmatch(word) else [word]
    return words


def is_result(word: str) -> bool:
    return bool(_RESULT.fullmatch(word))
