"""What each kind of rival likes in a move. A style's id is the name of its function."""

from ..board import COLOURS, EMPTY, Board, cell_index
from ..rules.explosions import beside
from ..rules.rules import PLACE, DualClash, split


def raiding(rules: DualClash, state: Board, move: str) -> float:
    return len(state.changes(rules.play(state, move))) if split(move)[0] == PLACE else 0


def fortifying(rules: DualClash, state: Board, move: str) -> float:
    """The mover's cells that have no empty neighbour afterwards."""
    cells = rules.play(state, move).cells
    own = [index for index, held in enumerate(cells) if held == COLOURS[state.to_move]]
    return sum(all(cells[other] != EMPTY for other in beside(state.size)[index]) for index in own)


def lines(rules: DualClash, state: Board, move: str) -> float:
    action, name = split(move)
    if action != PLACE:
        return 0
    row, column = divmod(cell_index(name, state.size), state.size)
    after = rules.play(state, move).lines()
    return max(line.count(COLOURS[state.to_move]) for line in (after[row], after[state.size + column]))


def central(rules: DualClash, state: Board, move: str) -> float:
    _, name = split(move)
    if not name:
        return -state.size
    return -sum(
        abs(place - (state.size - 1) / 2) for place in divmod(cell_index(name, state.size), state.size)
    )
