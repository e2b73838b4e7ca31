"""Quick random games, for the checks that judge by many of them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..contract import Breach
from ..rules.chance import Chance
from ..rules.rules import Rules


class Ply(NamedTuple):
    state: Any
    legal: tuple[str, ...]
    move: str
    after: Any


def random_game(rules: Rules[Any], seed: int, longest: int) -> Iterator[Ply]:
    """The plies of one game, up to `longest`. Each is played only when it is asked for."""
    chance = Chance(seed, 2)

    def plies() -> Iterator[Ply]:
        state = rules.start(seed)
        for _ in range(longest):
            if not (legal := tuple(rules.moves(state))):
                return
            move = chance.choice(legal)
            ply = Ply(state, legal, move, rules.play(state, move))
            yield ply
            state = ply.after

    return (
        plies()
    )  # `chance` is made outside it, so that a caller who replaces the dice leaves the moves alone


class BreachInGame(Breach):
    """A breach that shows in a game other than the one that is being checked."""

    def __init__(self, message: str, seed: int, plies: list[Ply]) -> None:
        super().__init__(message)
        self.request = {"seed": seed, "moves": [ply.move for ply in plies]}
