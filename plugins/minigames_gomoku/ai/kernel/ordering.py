"""Which move the selective search tries first."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .arrays import zeros
from .board import INFINITY, Position
from .geometry import CELLS, NOWHERE, direction_between
from .network import Network
from .tree import HASH_MOVE_PRIORITY, MAX_PLY

# What a move's order gains from the search so far, and from lying in line with the side's last move.
KILLER: Final = 60
HISTORY: Final = 150
FOLLOWS_OWN: Final = 105

UNLIKELY: Final = 350
"""A move whose plain priority falls this far short of the best is put last, without asking the network."""
LAST: Final = -10_000


@final
class Ordering:
    def __init__(self, position: Position, moves: vec[i64], network: Network | None) -> None:
        """`moves` is the search's stack."""
        self._position: Final = position
        self._moves: Final = moves
        self._network: Final = network
        self._killers: Final = vec[i64]([NOWHERE] * MAX_PLY)
        self._history: Final = zeros(2 * CELLS)  # by cell and side, within 1024 of 0

    def rank_plainly(self, start: i64, end: i64) -> i64:
        """Give each stacked move its plain priority, and return the greatest."""
        position, moves, own = self._position, self._moves, self._position.move_ago(2)
        top: i64 = -INFINITY
        for index in range(start, end):
            cell = moves[index]
            priority = static_priority(position, cell) + FOLLOWS_OWN * i64(direction_between(cell, own) >= 0)
            moves[index] = priority << 10 | cell
            top = max(top, priority)
        return top

    def rank(self, start: i64, end: i64, remembered: i64) -> i64:
        """Give each stacked move its order, and return the greatest but for the remembered move's bonus."""
        position, moves, network = self._position, self._moves, self._network
        least = self.rank_plainly(start, end) - UNLIKELY
        killer = self._killers[position.ply]
        if network is not None:
            network.correction()
        top: i64 = -INFINITY
        for index in range(start, end):
            cell, order = moves[index] & (CELLS - 1), moves[index] >> 10
            if order < least and cell != killer:
                order += LAST
            else:
                if network is not None:
                    order = network.priority(cell)
                order += self._history[2 * cell + position.side] * HISTORY >> 10
                order += KILLER * i64(cell == killer)
            top = max(top, order)
            if cell == remembered:
                order = HASH_MOVE_PRIORITY
            moves[index] = order << 10 | cell
        return top

    def reward(self, start: i64, end: i64, plies: i64) -> None:
        """Favour the last of the moves tried, which refuted the position, over those before it."""
        side = self._position.side
        step = min(8 * (plies + 1) * (plies + 1), 256)
        for index in range(start, end):
            slot = 2 * (self._moves[index] & (CELLS - 1)) + side
            self._history[slot] += (step if index == end - 1 else -step) - (self._history[slot] * step >> 10)
        self._killers[self._position.ply] = self._moves[end - 1] & (CELLS - 1)


def static_priority(position: Position, cell: i64) -> i64:
    """The fitted log-odds, in hundredths, that a move is the best."""
    making = position.patterns.making[position.pattern(position.side, cell)]
    return making + position.patterns.blocking[position.pattern(1 - position.side, cell)]
