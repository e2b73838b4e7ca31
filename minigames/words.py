"""Wording that every game needs."""

from collections.abc import Iterable


def plural(count: int, noun: str) -> str:
    """Such as `1 move` or `1,200 moves`, for a noun that takes an s."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def join_words(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as `a pawn, a knight and a rook`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last
