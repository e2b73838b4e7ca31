"""Works out a game's `Layout`: what its cells can hold, how each seat sees the board, and its symmetries."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np
from attrs import evolve

from ..kit import Board, BoardRules
from ..rules.rules import Rules
from .design import Layout
from .holders import holders_of, matched, relabelled_for
from .inputs import as_rows, cell_sums
from .kernel.planes import NOBODY, OTHER, OWN
from .kernel.readers import Encoder
from .probe import ProbeGame, all_steps
from .screen import FoundBoard
from .symmetry import Mirror
from .tuples import n_tuples

MOST_KINDS = 16
MOST_SUMS = 4096
GROWING = 6
"""A cell that has held this many kinds in random play, as in 2048, may hold more in good play."""
DIAGONALS = ((1, 1), (-1, -1), (-1, 1), (1, -1))


def find_layout(
    rules: Rules[Any],
    games: list[ProbeGame],
    encoder: Encoder,
    found: FoundBoard,
    *,
    with_tuples: bool,
    may_grow: bool,
) -> Layout | None:
    """None if a cell can hold too many things. With `may_grow`, it may come to hold more than random play showed."""
    board, slots, seats, steps = found.board, found.slots, len(rules.seats), list(all_steps(games))
    before, after = (
        as_rows(b"".join(encoder.row(getattr(step, part), 0) for step in steps), encoder.width)
        for part in ("state", "after")
    )
    highest = np.maximum(before, after)[:, slots].max(axis=(0, 1)).tolist()
    *radices, sums = accumulate((int(value) + 1 for value in highest), mul, initial=1)
    if sums > MOST_SUMS:
        return None
    old, new = (cell_sums(rows, np.array(slots), radices) for rows in (before, after))
    codes = _codes(old, new, may_grow)
    if max(codes) >= MOST_KINDS:
        return None
    table = np.array(codes)
    movers = np.array([step.seat for step in steps])
    holders = holders_of(table[old], table[new], movers, seats, max(codes) + 1)
    candidates = [list(symmetry.cells) for symmetry in board.symmetries()]
    if seats == 2 and len(holders[0]) == len(holders[1]):
        holders = matched(holders, table[old[0]], candidates)
    if found.follows_mover:  # they are as the mover sees them already
        holders = [[] for _ in holders]
    last = games[0].steps[-1].state
    views = {
        cell_sums(as_rows(encoder.row(last, seat), encoder.width), np.array(slots), radices).tobytes()
        for seat in range(seats)
    }
    relabelled = [codes if len(views) > 1 else relabelled_for(codes, holders, seat) for seat in range(seats)]

    def cells_of(state: Any) -> Any:
        sums = cell_sums(as_rows(encoder.row(state, 0), encoder.width), np.array(slots), radices)
        return table.take(sums[0], mode="clip")

    number = {cell: index for index, cell in enumerate(board.cells)}
    owners = [
        OWN if code in holders[0] else OTHER if any(code in own for own in holders) else NOBODY
        for code in range(max(codes) + 1)
    ]
    identity = list(range(len(board.cells)))
    layout = Layout(
        names=list(board.cells),
        slots=slots,
        radices=radices,
        codes=relabelled,
        owners=owners,
        neighbours=[[number[other] for other in board.neighbours[cell]] for cell in board.cells],
        taps=_taps(board),
        orientations=[identity] * seats,
        symmetries=[identity],
        is_augmented=True,
        unread_slots=[],
        seats_are_alike=False,
        sides=[],
        tuples=[],
    )
    mirror = Mirror(rules, cells_of, lambda state: encoder.row(state, 0))
    symmetries = [identity]
    for order in candidates:
        if order not in symmetries and mirror.holds(order, games):
            symmetries = _closure([*symmetries, order])
    turning = sorted(mirror.changed_slots - {slot for own in slots for slot in own})
    # A convolution cannot place what is off the board, such as a ko point, so it gains more from turned examples.
    layout = evolve(layout, is_augmented=not turning) if with_tuples else evolve(layout, unread_slots=turning)
    declared = rules.symmetries() if isinstance(rules, BoardRules) else ()
    if len(kept := [list(each.cells) for each in declared if not each.swaps_sides]) > 1:
        symmetries = kept
    layout = evolve(layout, symmetries=symmetries)
    if seats == 2:
        swaps = [list(each.cells) for each in declared if each.swaps_sides]
        layout = _oriented(layout, board, games, cells_of, swaps or candidates, bool(swaps))
    if with_tuples:
        copies = (1 if layout.seats_are_alike else seats) * (seats if seats > 2 else 1)
        layout = evolve(layout, tuples=n_tuples(board, layout.taps, symmetries, len(owners), copies))
    return layout


def _closure(orders: list[list[int]]) -> list[list[int]]:
    """With every symmetry that is made of these, one after another."""
    for one in orders:  # the list grows as it is walked
        for other in list(orders):
            if (both := [one[cell] for cell in other]) not in orders:
                orders.append(both)
    return orders


def _codes(old: Any, new: Any, may_grow: bool) -> list[int]:
    """A code for each sum of a cell's bytes. What cells most often change from, or else hold, counts as empty."""
    seen = sorted({*np.unique(old).tolist(), *np.unique(new).tolist()})
    if may_grow and len(seen) >= GROWING and seen[-1] < MOST_KINDS:
        return list(range(MOST_KINDS))
    changed = old[old != new]
    empty = 0 if 0 in changed else int(np.bincount(changed if len(changed) else old.ravel()).argmax())
    order = [empty, *(value for value in seen if value != empty)]
    return [order.index(value) if value in order else 0 for value in range(seen[-1] + 2)]


def _taps(board: Board) -> list[list[int]]:
    """The board's directions, each followed by its opposite. Squares get their diagonals too."""
    number = {cell: index for index, cell in enumerate(board.cells)}
    taps = [
        [number[ray[0]] if (ray := board.ray(cell, direction)) else -1 for cell in board.cells]
        for direction in board.directions[:8]
    ]
    if set(board.directions) == set("nsew"):
        at = {point: number[cell] for cell, point in board.positions.items()}
        taps += [
            [at.get((x + across, y + down), -1) for x, y in board.positions.values()]
            for across, down in DIAGONALS
        ]
    return taps


def _oriented(
    layout: Layout,
    board: Board,
    games: list[ProbeGame],
    cells_of: Any,
    orders: list[list[int]],
    is_declared: bool,
) -> Layout:
    """Turn the board for the second seat, so that its start and its goal look like the first seat's.

    Unless the rules declare the symmetry, the network is still told whose turn it is, so a wrong guess loses nothing.
    """
    owners = np.array(layout.owners)
    start, sides = (
        owners[cells_of(games[0].steps[0].state)],
        _sides(board, games, lambda state: owners[cells_of(state)]),
    )
    swapped = np.array([OTHER, OWN, NOBODY])[start]

    def fits(order: list[int]) -> bool:
        if sides:
            return {frozenset(order[cell] for cell in side) for side in sides[:2]} == set(
                map(frozenset, sides[2:])
            )
        return is_declared or bool((swapped[order] == start).all())

    order = next(filter(fits, orders), None)
    if order is None:
        return layout
    return evolve(
        layout, orientations=[layout.orientations[0], order], seats_are_alike=is_declared, sides=sides
    )


def _sides(board: Board, games: Sequence[ProbeGame], owners_of: Any) -> list[list[int]]:
    """The two opposite sides that each seat joins exactly when it wins, if the game is one of connection."""
    axes = [(board.side(one), board.side(other)) for one, other in ("ns", "we")]
    agreements: Counter[tuple[int, int]] = Counter()
    ended = [(game.steps[-1].after, game.outcome.payoffs) for game in games if game.outcome]
    for state, payoffs in ended:
        owners = owners_of(state)
        for seat in (OWN, OTHER):
            own = board.region(cell for cell, owner in zip(board.cells, owners, strict=True) if owner == seat)
            for axis, (one, other) in enumerate(axes):
                is_joined = any(group & one and group & other for group in own.groups())
                agreements[seat, axis] += is_joined == (payoffs[seat] == 1)
    sides = []
    for seat in (OWN, OTHER):
        axis = max((0, 1), key=lambda axis: agreements[seat, axis])
        if len(ended) < 10 or agreements[seat, axis] < len(ended):
            return []
        sides += [[board.cells.index(cell) for cell in side] for side in axes[axis]]
    return sides
