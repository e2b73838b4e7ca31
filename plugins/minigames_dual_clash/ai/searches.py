"""What play and analysis share: setting a search up, and reading its values."""

from minigames import Deepening, Turn

from ..board import Board
from ..rules.rules import DualClash
from .bridge import kernel_board
from .kernel.candidates import ROOM
from .kernel.evaluation import CELL, WON, Evaluation
from .kernel.search import Search
from .kernel.table import Table
from .odds import odds

FULL_WIDTH_DEPTH = 2
"""Every legal move is searched this deep, and only the best of them deeper."""
CROWD_REPLIES = 2
"""With several rivals, each is assumed to play for itself, so only this many of its own best moves are searched."""
NO_LIMIT = 1 << 60
TABLE_BITS = range(12, 21)
LOWER_LEVELS_TABLE_BITS = range(12, 13)
NODES_A_SECOND = 200_000
"""About how many positions the search stores in a second. This sets the size of the table."""


def table_for(rules: DualClash, turn: Turn[Board]) -> Table:
    """Its values are those of the seat that searches, and an analysis has an evaluation of its own."""
    bits = LOWER_LEVELS_TABLE_BITS if turn.budget.depth and not turn.lines else TABLE_BITS
    owner = (rules.options, turn.state.to_move, bool(turn.lines))
    return Deepening(turn.budget).table(Table, bits, NODES_A_SECOND, owner)


def new_search(rules: DualClash, turn: Turn[Board], *, placements: int, others: int, draw: int = 0) -> Search:
    """It tries so many placements and other moves in each position, and values a game that nobody wins at `draw`."""
    seats = len(rules.seats)
    return Search(
        Evaluation(kernel_board(rules, turn.state), odds(rules.options.resolution, seats), draw),
        table_for(rules, turn),
        placements=placements,
        others=others,
        replies=ROOM if seats == 2 else CROWD_REPLIES,
        node_limit=NO_LIMIT,
        expired=turn.expired,
    )


def is_final(value: float) -> bool:
    """Whether a value is that of a game won or lost, and not an estimate."""
    return abs(value) > WON // 2


def final_lead(value: float) -> float:
    """The lead in score that the value of a game won or lost stands for."""
    return (value - WON if value > 0 else value + WON) / CELL
