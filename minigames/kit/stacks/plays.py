"""The ways to play a roll one die at a time."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from itertools import permutations
from typing import Generic, TypeVar

from ..kernel.stacks import add_ends

P = TypeVar("P", bound=Hashable)
Hops = tuple[str, ...]


class Plays(Generic[P]):
    """The moves that a roll allows, with one name for each position that they lead to.

    `hops(position, die)` gives each way to play one die, as a name and the position after it. The name is `from/to`,
    with `*` after it if it hits a piece. A move is its hops, with spaces between.

    `choices` are the sets of dice that may be played, with the whole roll first. The first that can be played in full,
    in any order, must be. If none can, the only move is `pass`.
    """

    def __init__(
        self, position: P, choices: Sequence[Sequence[int]], hops: Callable[[P, int], Iterable[tuple[str, P]]]
    ) -> None:
        self._start, self._dice, self._hops = position, tuple(choices[0]), hops
        self.results: dict[str, P] = {"pass": position}
        """The position after each move."""
        for dice in choices:
            names: dict[P, str] = {}
            for order in dict.fromkeys(permutations(dice)):
                add_ends(position, order, hops, names)
            if names:
                self.results = {name[1:]: end for end, name in names.items()}
                break

    def orders(self, move: str) -> Sequence[Hops]:
        """Every sequence of hops that makes the move."""
        return self._orders.get(self.results[move], ())

    def partway(self, steps: Sequence[str]) -> tuple[P, tuple[int, ...]]:
        """The position after the whole hops among these steps, such as `("8", "5")`, and the dice that are left."""
        hops: Hops = ()
        for pair in zip(steps[::2], steps[1::2], strict=False):
            onward = (other for other in self._tree if other[:-1] == hops and other)
            hops = next((other for other in onward if places_in(other[-1]) == pair), hops)
        return self._tree[hops][:2]

    @cached_property
    def _tree(self) -> dict[Hops, tuple[P, tuple[int, ...], bool]]:
        """For each sequence of hops: its position, the dice that are left, and whether a hop can follow."""
        tree: dict[Hops, tuple[P, tuple[int, ...], bool]] = {}
        onward = cache(lambda position, die: list(self._hops(position, die)))

        def visit(hops: Hops, position: P, dice: tuple[int, ...]) -> None:
            # Where either die makes the same hop, the higher is taken first, and so the lower is left.
            goes_on = any(onward(position, die) for die in dice)
            if hops not in tree or goes_on > tree[hops][2]:
                tree[hops] = position, dice, goes_on
            for die in sorted(set(dice), reverse=True):
                index = dice.index(die)
                for hop, after in onward(position, die):
                    visit((*hops, hop), after, dice[:index] + dice[index + 1 :])

        visit((), self._start, self._dice)
        return tree

    @cached_property
    def _orders(self) -> dict[P, list[Hops]]:
        orders: dict[P, list[Hops]] = {}
        for hops, (position, _, goes_on) in self._tree.items():
            if hops and not goes_on:
                orders.setdefault(position, []).append(hops)
        return orders


def places_in(hop: str) -> tuple[str, ...]:
    return tuple(hop.replace("*", "").split("/"))
