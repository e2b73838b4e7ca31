"""A bar chart in text, of values from 0 to 1."""

from collections.abc import Sequence

EIGHTHS = " ▁▂▃▄▅▆▇█"


def column_of(index: int, total: int, width: int) -> int:
    """The middle column of one of `total` values spread over `width` columns."""
    return (2 * index + 1) * width // (2 * total)


def chart(values: Sequence[float], total: int, width: int, height: int) -> list[str]:
    """The rows from the top. `values` may be only the first of `total`. Dots mark the level of one half."""
    indices = [(2 * column + 1) * total // (2 * width) for column in range(width)]
    bars = [max(1, round(values[index] * height * 8)) if index < len(values) else 0 for index in indices]
    rows = []
    for row in reversed(range(height)):
        text = "".join(EIGHTHS[max(0, min(8, bar - 8 * row))] for bar in bars)
        rows.append(text.replace(" ", "·") if row == height // 2 else text)
    return rows
