"""Bar charts in text, of values from 0 to 1."""

from collections.abc import Sequence

EIGHTHS = " ▁▂▃▄▅▆▇█"


def column_of(index: int, total: int, width: int) -> int:
    """The middle column of one of `total` values spread over `width` columns."""
    return (2 * index + 1) * width // (2 * total)


def index_at(column: int, total: int, width: int) -> int:
    """The value that a column shows."""
    return (2 * column + 1) * total // (2 * width)


def chart(values: Sequence[float | None], width: int, height: int) -> list[str]:
    """The rows from the top. A value of None leaves a gap. Dots mark the level of one half."""
    shown = [values[index_at(column, len(values), width)] for column in range(width)]
    bars = [0 if value is None else max(1, round(value * height * 8)) for value in shown]
    rows = []
    for row in reversed(range(height)):
        text = "".join(EIGHTHS[max(0, min(8, bar - 8 * row))] for bar in bars)
        rows.append(text.replace(" ", "·") if row == height // 2 else text)
    return rows


def gauge(value: float, width: int) -> tuple[str, str]:
    """The filled part of a level bar, and the rest."""
    filled = round(value * width)
    return "█" * filled, "░" * (width - filled)
