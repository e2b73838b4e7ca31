"""The check that a board game's declared symmetries hold, by playing the mirror images of random games."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from ..contract import require
from ..kit import BoardRules, Symmetry
from ..rules.dice import RealDice, drawing_from
from ..rules.rules import Rules
from .random_games import Ply, random_game

GAMES = 3
LONGEST_GAME = 150


def symmetry_warnings(rules: Rules[Any]) -> Iterator[str]:
    """It tries those that keep the sides and the starting position, in games in which chance has no part."""
    if not isinstance(rules, BoardRules):
        return
    declared, size = rules.symmetries(), len(rules.board.cells)
    require(
        isinstance(declared, Sequence)
        and all(isinstance(one, Symmetry) and sorted(one.cells) == [*range(size)] for one in declared),
        "symmetries() must return symmetries of the game's own board, such as self.board.symmetries()",
        declared,
    )
    tried = [one for one in declared if not one.swaps_sides and one.cells != tuple(range(size))]
    cells_in = cache(rules.board.cells_in)
    for seed in range(GAMES if tried else 0):
        dice, game = RealDice(), random_game(rules, seed, LONGEST_GAME)
        with drawing_from(dice):
            plies = list(game)
        if dice.draws or not plies:
            return
        start = plies[0].state.pieces.codes()
        for symmetry in (one for one in tried if one.apply(start) == start):
            if difference := _first_difference(rules, symmetry, plies, cells_in):
                yield (
                    f"symmetries() claims a symmetry that the rules do not keep: {difference}. "
                    "Training, balance and the explorer rely on it, so claim fewer, or delete the method"
                )
                return


def _first_difference(
    rules: BoardRules[Any],
    symmetry: Symmetry,
    plies: Sequence[Ply],
    cells_in: Callable[[str], tuple[str, ...]],
) -> str:
    cells = rules.board.cells
    target = {cell: cells[index] for cell, index in zip(cells, symmetry.cells, strict=True)}
    moved = next(cell for cell in cells if target[cell] != cell)
    where, image = f"where {moved} becomes {target[moved]}", plies[0].state
    for number, ply in enumerate(plies, 1):
        named, wanted = tuple(map(target.get, cells_in(ply.move))), symmetry.apply(ply.after.pieces.codes())
        # Several moves may leave the same pieces, so the one that reads as the mirror image is tried first.
        moves = sorted(rules.moves(image), key=lambda move: (cells_in(move) != named, move != ply.move))
        results = (rules.play(image, move) for move in moves)
        image = next(
            (one for one in results if (one.pieces.codes(), one.turn) == (wanted, ply.after.turn)), None
        )
        if image is None:
            return f"{where}, move {number} of a random game, {ply.move}, has no mirror image"
        one, other = rules.outcome(ply.after), rules.outcome(image)
        if (one and one.payoffs) != (other and other.payoffs):
            return (
                f"{where}, a random game and its mirror image end differently after move {number}, {ply.move}"
            )
    return ""
