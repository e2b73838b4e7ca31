"""Points as other Gomoku programs count them: from 0 at the top left."""

from minigames import cell_name, parse_cell


def point_at(column: int, row: int, size: int) -> str | None:
    """The name of a point, or None if it is off the board."""
    return cell_name(column, size - 1 - row) if 0 <= column < size and 0 <= row < size else None


def column_and_row(point: str, size: int) -> tuple[int, int]:
    column, row_from_bottom = parse_cell(point, size, size)
    return column, size - 1 - row_from_bottom
