"""Converts between the rules' boards and move names, and the kernel's positions and cells."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files

from minigames import cell_name, parse_cell

from ..rules.rules import Board
from . import weights
from .kernel import board as kernel
from .kernel import shapes
from .kernel.clock import Clock
from .kernel.geometry import cell_at, column_of, row_of
from .kernel.network import Weights
from .kernel.patterns import Patterns, Windows

COMPILED = not kernel.__file__.endswith(".py")

# The search visits about this many nodes in a millisecond.
POLL_INTERVAL = 512 if COMPILED else 16

OVERLINES = {
    "freestyle": (shapes.WINS, shapes.WINS),
    "exact": (shapes.DOES_NOTHING, shapes.DOES_NOTHING),
    "renju": (shapes.IS_A_FOUL, shapes.WINS),
}
"""What six in a row does for each colour, which is all that the kernel needs to know of a rule."""

_windows = cache(Windows)


@cache
def _patterns(has_fouls: bool) -> Patterns:
    return Patterns(
        weights.MOVING, weights.WAITING, weights.MAKING, weights.BLOCKING, weights.INITIATIVE, has_fouls
    )


@cache
def network_weights() -> Weights | None:
    """None if the kernel is interpreted, since the network would then cost more depth than it is worth."""
    if not COMPILED:
        return None
    return Weights(zlib.decompress(files(__package__).joinpath("network.bin").read_bytes()))


def position_of(board: Board, rule: str) -> kernel.Position:
    windows = _windows(*OVERLINES[rule])
    return kernel.Position(board.size, board.points, board.to_move, windows, _patterns(windows.has_fouls))


def clock_for(expired: Callable[[], bool]) -> Clock:
    return Clock(expired, POLL_INTERVAL)


@cache
def name_of(cell: int) -> str:
    return cell_name(column_of(cell), row_of(cell))


def cell_of(name: str, size: int) -> int:
    return cell_at(*parse_cell(name, size, size))


@contextmanager
def after(position: kernel.Position, moves: Iterable[int] = ()) -> Iterator[None]:
    """Play some moves for the length of the block. Any that the block plays are taken back too."""
    ply = position.ply
    for cell in moves:
        position.play(cell)
    try:
        yield
    finally:
        position.rewind(ply)


def centre_of(position: kernel.Position) -> int:
    return cell_at(position.size // 2, position.size // 2)


def legal_cells(position: kernel.Position) -> list[int]:
    return [cell for cell in position.cells if position.can_play(cell)]


def cells_near(position: kernel.Position, radius: int) -> list[int]:
    """The legal moves within `radius` of a stone, or all of them if those are forbidden; at first, the centre."""
    if not position.stones:
        return [centre_of(position)]
    return position.moves_near(radius) or legal_cells(position)


def is_playable(position: kernel.Position, line: list[int]) -> bool:
    with after(position):
        for cell in line:
            if not position.can_play(cell):
                return False
            position.play(cell)
    return True
