"""The exhaustive search for a win by continuous fours."""

from typing import Final, final

from mypy_extensions import i64

from .arrays import zeros
from .board import Position
from .clock import Clock
from .shapes import DOUBLE_FOUR, FIVE, FOUR, FOUR_THREE

FAILURES: Final = 1 << 15
LENGTH: Final = 511
"""A failure is kept as its position's key, with the length in place of these bits."""


@final
class Fours:
    """Lines hold both sides' moves and end with the five. Lengths count the winner's moves.

    A side that may not block a four plays beside it instead.
    """

    def __init__(self, position: Position, clock: Clock) -> None:
        self.position: Final = position
        self.clock: Final = clock
        # The same fours in another order reach the same position, so failures are worth keeping.
        self._failures = zeros(0)  # made when first needed, which at most positions is never
        self._line: list[int] = []

    def any_win(self, length: i64) -> list[int]:
        """A win of at most `length` for the side to move, or an empty line."""
        self._line = []
        self._wins(length)
        return self._line[::-1]

    def shortest_win(self, length: i64) -> list[int]:
        for shorter in range(1, length + 1):
            line = self.any_win(shorter)
            if line:
                return line
        return []

    def still_wins(self, line: list[int]) -> bool:
        """Whether the side to move wins by the fours of a line that was found in a similar position."""
        position = self.position
        side, start = position.side, position.ply
        for index in range(0, len(line), 2):
            cell: i64 = line[index]
            if position.can_make(side, FIVE) or position.threat(side, cell) < FOUR:
                break
            if position.is_forbidden(side, cell):
                break
            self.clock.tick()
            position.play(cell)
            if position.can_make(1 - side, FIVE):
                position.rewind(start)
                return False
            block = position.find(side, FIVE)
            if position.is_forbidden(1 - side, block):
                break
            position.play(block)
        won = position.can_make(side, FIVE)
        position.rewind(start)
        return won

    def _wins(self, length: i64) -> bool:
        """On success the line is left in `_line`, backwards."""
        position = self.position
        side = position.side
        if position.can_make(side, FIVE):
            self._line.append(position.find(side, FIVE))
            return True
        if length < 2:
            return False
        if position.can_make(1 - side, FIVE):
            # The last block made a four. The attack goes on only if stopping it makes another.
            cell = position.find(1 - side, FIVE)
            return (
                position.count(1 - side, FIVE) == 1
                and position.threat(side, cell) >= FOUR
                and self._wins_by(cell, length)
            )
        if position.can_make(side, DOUBLE_FOUR):
            return self._wins_by(position.find(side, DOUBLE_FOUR), length)
        slot = position.key & (FAILURES - 1)
        # In Renju a plain four may win: its block may be forbidden, or it is an open four that looked like a foul.
        if length < 3 and not position.has_fouls:
            return False
        if not position.can_make(side, FOUR):
            return False
        if not len(self._failures):
            self._failures = zeros(FAILURES)
        if self._failures[slot] | LENGTH == position.key | LENGTH and self._failures[slot] & LENGTH >= length:
            return False
        for threat in range(FOUR_THREE, i64(FOUR - 1), -1):
            for index in range(position.listed[side] - 1, i64(-1), -1):
                cell = position.listed_four(side, index)
                if position.threat(side, cell) == threat and self._wins_by(cell, length):
                    return True
        self._failures[slot] = position.key & ~LENGTH | min(length, LENGTH)
        return False

    def _wins_by(self, cell: i64, length: i64) -> bool:
        position = self.position
        if position.is_forbidden(position.side, cell):
            return False
        self.clock.tick()
        position.play(cell)
        block = position.find(1 - position.side, FIVE)
        if position.is_forbidden(position.side, block):
            reply = position.move_beside(block)
            self._line += [block, reply, cell] if reply else [cell]
            position.undo()
            return True
        position.play(block)
        won = self._wins(length - 1)
        position.undo()
        position.undo()
        if won:
            self._line += [block, cell]
        return won
