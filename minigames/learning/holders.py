"""Finds whose each kind of piece is, so that every seat can be shown the board as if it were the first."""

from collections.abc import Sequence
from typing import Any

import numpy as np

OWN_SHARE, FEW_GAINS = 0.8, 5


def holders_of(old: Any, new: Any, movers: Any, seats: int, kinds: int) -> list[list[int]]:
    """Each seat's pieces, from the commonest: the codes that appear on its moves and hardly ever on another's.

    Where a move shifts everyone's pieces, as a turn of the board does, it is their number that rises.
    """
    appearances, gains = np.zeros((2, seats, kinds))
    for code in range(1, kinds):
        was, now = old == code, new == code
        appearances[:, code] = np.bincount(movers, (now & ~was).sum(axis=1), seats)
        gains[:, code] = np.bincount(movers, np.maximum(0, now.sum(axis=1) - was.sum(axis=1)), seats)
    totals = appearances.sum(axis=0)
    holds = appearances > OWN_SHARE * totals
    holds |= ~holds.any(axis=0) & (gains > OWN_SHARE * gains.sum(axis=0) + FEW_GAINS)
    codes = np.argsort(-totals, kind="stable").tolist()
    return [[code for code in codes if holds[seat, code] and seats > 1] for seat in range(seats)]


def matched(holders: list[list[int]], start: Any, orders: Sequence[Sequence[int]]) -> list[list[int]]:
    """With each of the second seat's pieces at the index of the first seat's that it faces at the start.

    Of several ways to turn the board, that is taken whose pairs are most alike in how common they are.
    """
    own, other = holders
    ways = []
    for order in orders:
        pairs = {
            pair for pair in zip(start.tolist(), start[list(order)].tolist(), strict=True) if pair[0] in own
        }
        facing = dict(pairs)
        if pairs and len(pairs) == len(facing) == len(set(facing.values()) & set(other)):
            later = (code for code in other if code not in facing.values())
            ways.append([facing.get(code) or next(later) for code in own])
    distances = [sum(abs(other.index(code) - at) for at, code in enumerate(way)) for way in ways]
    return [own, ways[distances.index(min(distances))] if ways else other]


def relabelled_for(codes: list[int], holders: list[list[int]], seat: int) -> list[int]:
    """The codes with the pieces passed round the table, so that the looking seat's are always the first seat's."""
    renamed = {
        code: alike[(index - seat) % len(alike)]
        for alike in zip(*holders, strict=False)
        for index, code in enumerate(alike)
    }
    return [renamed.get(code, code) for code in codes]
