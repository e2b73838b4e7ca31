"""Between the rules' boards and names, and the kernel's positions and cells."""

from collections.abc import Callable
from functools import cache

from minigames import cell_name

from ..rules import Board
from . import weights
from .kernel import board as kernel
from .kernel.clock import Clock
from .kernel.tables import Patterns, Windows

COMPILED = not kernel.__file__.endswith(".py")

# About a millisecond's nodes.
POLL_INTERVAL = 1024 if COMPILED else 16

_windows = cache(Windows)


@cache
def _patterns() -> Patterns:
    return Patterns(weights.MOVING, weights.WAITING, weights.MAKING, weights.BLOCKING, weights.INITIATIVE)


def position_of(board: Board, exact: bool) -> kernel.Position:
    return kernel.Position(board.size, board.points, board.to_move, _windows(exact), _patterns())


def clock_for(expired: Callable[[], bool]) -> Clock:
    return Clock(expired, POLL_INTERVAL)


def name_of(cell: int) -> str:
    return cell_name(kernel.column_of(cell), kernel.row_of(cell))


def empty_cells(position: kernel.Position) -> list[int]:
    return [cell for cell in position.cells if position.is_empty(cell)]


def cells_near(position: kernel.Position, radius: int) -> list[int]:
    """The empty cells within `radius` of a stone; on an empty board, the centre."""
    span = range(-radius, radius + 1)
    steps = [up * kernel.STRIDE + across for up in span for across in span]
    near = {cell + step for cell in position.cells if not position.is_empty(cell) for step in steps}
    centre = kernel.cell_at(position.size // 2, position.size // 2)
    return [cell for cell in empty_cells(position) if cell in near] or [centre]
