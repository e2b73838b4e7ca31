"""Which moves can answer a threat. Every move that these tests reject provably loses."""

from mypy_extensions import i64

from .board import Position
from .geometry import NOWHERE, STEPS, direction_between
from .patterns import SHAPE, THREAT
from .shapes import CLOSED_FOUR, DOUBLE_FOUR, FIVE_IN_A_ROW, FOUR, FOUR_THREE, OPEN_FOUR, OPEN_THREE


def weakens(position: Position, move: i64, cell: i64, threat: i64) -> bool:
    """Whether `move` leaves the waiting side less than `threat` to make at `cell`."""
    direction = direction_between(move, cell)
    if direction < 0:
        return move == cell
    return _threat_after(position, 1 - position.side, cell, direction, position.side, move) < threat


def _threat_after(position: Position, side: i64, cell: i64, direction: i64, mover: i64, move: i64) -> i64:
    """What `side` would threaten at `cell` after `mover` played `move`, which lies in that direction."""
    pattern = position.pattern(side, cell) & ~(SHAPE << 4 * direction)
    pattern |= position.shape_after(side, cell, direction, mover, move) << 4 * direction
    return position.patterns.ratings[pattern] & THREAT


def stops_double_fours(position: Position, move: i64) -> bool:
    """Whether `move` leaves the waiting side no open four or double four to make."""
    other = 1 - position.side
    for index in range(position.listed[other] - 1, i64(-1), -1):
        cell = position.listed_four(other, index)
        if position.threat(other, cell) == DOUBLE_FOUR and not weakens(position, move, cell, DOUBLE_FOUR):
            return False
    return True


def block_of(position: Position, side: i64, cell: i64) -> i64:
    """The point that the other side must take after `side` makes a four at `cell`."""
    for direction in range(i64(4)):
        if position.shape(side, cell, direction) != CLOSED_FOUR:
            continue
        for distance in range(-4, i64(5)):
            other = cell + distance * STEPS[direction]
            if (
                distance
                and position.shape(side, other, direction) >= CLOSED_FOUR
                and position.shape_after(side, other, direction, side, cell) == FIVE_IN_A_ROW
            ):
                return other
    return NOWHERE


def winning_four_three(position: Position, side: i64) -> i64:
    """A four-three of `side` whose four is not blocked with a four, so that the three wins; or NOWHERE."""
    if position.count(side, FOUR_THREE):
        for index in range(position.listed[side] - 1, i64(-1), -1):
            cell = position.listed_four(side, index)
            if (
                position.threat(side, cell) == FOUR_THREE
                and position.threat(1 - side, block_of(position, side, cell)) < FOUR
                and (not position.is_restricted(side) or _three_extends(position, side, cell))
            ):
                return cell
    return NOWHERE


def _three_extends(position: Position, side: i64, cell: i64) -> bool:
    """Whether the three that `side` makes at `cell` becomes an open four on a point that cannot be forbidden."""
    for direction in range(i64(4)):
        if not OPEN_THREE <= position.shape(side, cell, direction) < CLOSED_FOUR:
            continue
        for distance in range(-3, i64(4)):
            other = cell + distance * STEPS[direction]
            if (
                distance
                and position.is_empty(other)
                and position.shape_after(side, other, direction, side, cell) == OPEN_FOUR
                and _threat_after(position, side, other, direction, side, cell) == DOUBLE_FOUR
            ):
                return True
    return False


def spoils_four_three(position: Position, move: i64, cell: i64, block: i64) -> bool:
    """Whether `move` breaks up the four-three at `cell`, or makes a four of its `block`."""
    if weakens(position, move, cell, FOUR_THREE):
        return True
    side, other, direction = position.side, 1 - position.side, direction_between(move, cell)
    if (
        position.is_restricted(other)
        and direction >= 0
        and position.shape(other, cell, direction) >= OPEN_THREE
    ):
        return True  # it may leave the three only a forbidden way to an open four
    direction = direction_between(move, block)
    return direction >= 0 and position.shape_after(side, block, direction, side, move) >= CLOSED_FOUR
