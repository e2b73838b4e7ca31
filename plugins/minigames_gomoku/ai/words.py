"""Moves in a player's words."""

from collections.abc import Sequence

from minigames import join_words

from .bridge import after, name_of
from .kernel import shapes
from .kernel.board import Position
from .kernel.geometry import NOWHERE

THREATS = {
    shapes.FIVE: "five in a row",
    shapes.DOUBLE_FOUR: "a double four",
    shapes.FOUR_THREE: "a four and an open three",
    shapes.FOUR: "a four",
    shapes.DOUBLE_THREE: "two open threes",
    shapes.THREE: "an open three",
}
OPEN_FOUR = "an open four"
MOST_LISTED = 4
LEVEL_WITHIN = 0.15


def threat_at(position: Position, side: int, cell: int) -> str:
    """What a stone would make there, if it is a threat."""
    if _best_shape(position, side, cell) == shapes.OPEN_FOUR:
        return OPEN_FOUR
    return THREATS.get(position.threat(side, cell), "")


def purpose(position: Position, cell: int) -> str:
    """What a move does that can be seen on the board, to follow its name."""
    side, other = position.side, 1 - position.side
    own, theirs = _best_shape(position, side, cell), _best_shape(position, other, cell)
    effects = []
    if theirs == shapes.FIVE_IN_A_ROW:
        effects.append("blocks a four")
    elif theirs == shapes.OPEN_FOUR:
        effects.append("blocks an open three")
    elif position.threat(other, cell) in shapes.DOUBLE_THREATS:
        effects.append("takes the point of a double threat")
    elif theirs >= shapes.OPEN_THREE:
        effects.append("blocks a three" if theirs == shapes.CLOSED_FOUR else "blocks an open two")
    if foul := forced_foul(position, [cell]):
        effects.append(f"makes a four that Black may not block at {name_of(foul)}")
    elif made := threat_at(position, side, cell):
        effects.append(f"makes {made}")
    elif own >= shapes.OPEN_TWO:
        effects.append("makes a three" if own >= shapes.CLOSED_THREE else "makes an open two")
    return " and ".join(effects) or ("takes space" if position.stones else "takes the centre")


def one_of(cells: Sequence[int]) -> str:
    """Such as `g7, h8 or k3`."""
    if not cells:
        return "no move that was tried"
    if len(cells) > MOST_LISTED:
        return f"any of {len(cells)} moves"
    return join_words(sorted(map(name_of, cells)), "or")


def is_win_by_fours(position: Position, line: Sequence[int]) -> bool:
    """Whether the side to move makes a four with each of its moves in a line, and five with the last."""
    made = []
    with after(position):
        for cell in line:
            made.append(position.threat(position.side, cell))
            position.play(cell)
    return len(line) % 2 == 1 and made[-1] == shapes.FIVE and min(made[::2]) >= shapes.FOUR


def by_fours(position: Position, line: Sequence[int], *, after_pass: bool = False) -> str:
    """How a line wins, for the side to move or, `after_pass`, for the other."""
    return (
        f"by fours in {len(line) // 2 + 1} moves{by_foul(position, [NOWHERE, *line] if after_pass else line)}"
    )


def by_foul(position: Position, line: Sequence[int]) -> str:
    """A clause for a win whose last four has only a forbidden block."""
    foul = forced_foul(position, line[:-2])
    return f" (Black may not block at {name_of(foul)})" if foul else ""


def forced_foul(position: Position, moves: Sequence[int]) -> int:
    """The forbidden point that alone would stop a five after these moves, or NOWHERE."""
    if not position.has_fouls:
        return NOWHERE
    with after(position, moves):
        other = 1 - position.side
        block = position.find(other, shapes.FIVE)
        forced = position.count(other, shapes.FIVE) == 1 and not position.can_play(block)
    return block if forced else NOWHERE


def outlook(payoff: float, rival: str) -> str:
    if payoff in (0, 1):
        return "a win is in sight" if payoff else f"{rival} can force a win"
    if abs(payoff - 0.5) < LEVEL_WITHIN:
        return "the game is level"
    return f"{rival} stands {'worse' if payoff > 0.5 else 'better'}"


def _best_shape(position: Position, side: int, cell: int) -> int:
    if position.is_forbidden(side, cell):
        return shapes.DEAD
    made = (position.shape(side, cell, direction) for direction in range(4))
    return max(shape for shape in made if shape <= shapes.FIVE_IN_A_ROW)
