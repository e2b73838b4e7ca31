"""Wording that every game needs."""


def plural(count: int, noun: str) -> str:
    """Such as `1 move` or `1,200 moves`, for a noun that takes an s."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
