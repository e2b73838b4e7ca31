"""Finds which of a board's symmetries the rules keep, by playing the mirror images of random games."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from ..rules.dice import RandomDice, drawing_from
from ..rules.rules import Rules
from .probe import SEED_BITS, ProbeGame

PLIES = 240
"""Games are replayed until this many plies agree."""
STARTS, ROLLS = 5000, 1500
"""How often chance may be tried for the mirror image of a start, or of one move."""


class Mirror:
    def __init__(
        self, rules: Rules[Any], cells_of: Callable[[Any], Any], row_of: Callable[[Any], bytes]
    ) -> None:
        self._rules, self._cells_of, self._row_of = rules, cells_of, row_of
        self._dice = RandomDice({}, Random(0))
        self.changed_slots: set[int] = set()
        """The bytes of a row that differed between a position and its image, under a symmetry that holds."""

    def holds(self, order: Sequence[int], games: Sequence[ProbeGame]) -> bool:
        """Whether every position has an image, with as many moves, and every game's image has the same result."""
        changed: set[int] = set()
        plies = 0
        with drawing_from(self._dice):
            for game in games:
                image = self._start(order, game.steps[0].state)
                for step in game.steps[:PLIES]:
                    if image is None or len(self._rules.moves(image)) != step.choices:
                        return False
                    one, other = (
                        np.frombuffer(self._row_of(state), np.uint8) for state in (step.state, image)
                    )
                    changed.update(np.flatnonzero(one != other).tolist())
                    image = self._after(order, image, step.after)
                if image is None or not self._ends_alike(image, game.steps[:PLIES][-1].after):
                    return False
                if (plies := plies + len(game.steps)) >= PLIES:
                    break
        self.changed_slots |= changed
        return True

    def _ends_alike(self, one: Any, other: Any) -> bool:
        first, second = self._rules.outcome(one), self._rules.outcome(other)
        return (first and first.payoffs) == (second and second.payoffs)

    def _start(self, order: Sequence[int], start: Any) -> Any:
        wanted, random = self._cells_of(start)[order].tobytes(), Random(0)
        for _ in range(STARTS):
            self._dice.forget()
            image = self._rules.start(random.getrandbits(SEED_BITS))
            if self._cells_of(image).tobytes() == wanted:
                return image
            if not self._dice.draws:
                break
        return None

    def _after(self, order: Sequence[int], image: Any, after: Any) -> Any:
        """The closest of the moves is rolled again and again, until the board comes out as wanted."""
        rules, wanted, known = self._rules, self._cells_of(after)[order], dict(self._dice.draws)
        moves = list(rules.moves(image))
        for attempt in range(ROLLS):
            misses = {}
            for move in moves:
                self._dice.draws = dict(known)
                candidate = rules.play(image, move)
                misses[move] = int((self._cells_of(candidate) != wanted).sum())
                if not misses[move] and self._is_same_turn(candidate, after):
                    return candidate
            if len(self._dice.draws) == len(known):
                break
            if not attempt:
                moves = [move for move in moves if misses[move] <= min(misses.values()) + 2]
        return None

    def _is_same_turn(self, one: Any, other: Any) -> bool:
        rules = self._rules
        if rules.outcome(one) or rules.outcome(other):
            return self._ends_alike(one, other)
        return rules.turn(one) == rules.turn(other) and len(rules.moves(one)) == len(rules.moves(other))
