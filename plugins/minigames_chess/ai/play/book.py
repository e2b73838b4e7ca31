"""The opening book. A known move is drawn at random, weighted by how often people play it."""

from collections.abc import Callable

import chess
from attrs import frozen

from minigames import Budget, Chance, Finding

from ...rules.openings import book_positions
from ...rules.position import Position, after, draw_by_rule, occurrences, without_counters
from ..analysis import choose_move
from ..kernel.memory import Memory
from ..settings import FULL_STRENGTH, Settings

SCORING_BUDGET = Budget(depth=4, nodes=2500)
"""For the search that scores a book move. The interpreted kernel can reach it in time."""
SCORING_TABLE_BITS = 13


@frozen(kw_only=True)
class BookChoice:
    move: str
    share: float
    """Its chance of being drawn."""
    rivals: int
    """The number of other book moves in the position."""
    dubious: bool


def choose_book_move(position: Position, settings: Settings, seed: int) -> BookChoice | None:
    """None if the position is not in the book, or is deeper in it than the level remembers this time."""
    repertoire = settings.repertoire
    if repertoire is None or position.chess960:
        return None
    entry, chance = book_positions().get(without_counters(position.fen)), Chance(seed)
    remembered = chance.choice(range(repertoire.sure_plies, repertoire.most_plies + 1))
    if entry is None or entry.ply >= remembered:
        return None
    weights = {
        move: weight
        for move, weight in entry.weights.items()
        if weight and (repertoire.plays_dubious_moves or move not in entry.dubious)
    }
    if not weights:
        return None
    total = sum(weights.values())
    move = chance.choice([move for move, weight in weights.items() for _ in range(weight)])
    result = after(position, chess.Move.from_uci(move))
    if occurrences(result) > 1 or draw_by_rule(result):
        return None  # the book ignores this game's earlier positions, which the search takes into account
    return BookChoice(
        move=move, share=weights[move] / total, rivals=len(weights) - 1, dubious=move in entry.dubious
    )


def score_book_move(position: Position, move: str, expired: Callable[[], bool]) -> Finding:
    """A short search of that move alone, which overlooks nothing whatever the level."""
    *_, finding = choose_move(
        position, FULL_STRENGTH, SCORING_BUDGET, Memory(SCORING_TABLE_BITS), expired, among=(move,)
    )
    return finding
