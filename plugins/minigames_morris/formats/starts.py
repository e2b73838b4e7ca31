"""From the position in a file to the options of a game that begins there."""

from typing import Any

from attrs import evolve

from ..rules.board import Board
from ..rules.fen import Setup, write_fen
from ..rules.notation import settled
from ..rules.options import Options
from ..rules.rules import QUIET_LIMIT, Morris


def start_of(setup: Setup, flying: bool, notices: list[str]) -> tuple[dict[str, Any], Morris]:
    """The options, and the rules under them. What they cannot hold is added to `notices`."""
    board = evolve(settled(setup), earlier=())
    position = "" if board == Board.empty(board.variant) else str(board)
    options: dict[str, Any] = {"variant": board.variant.id, "flying": flying}
    finished = False
    if setup.over:
        rules = Morris(Options(**options))
        # Sanmill gives White the move in any finished game, so it may be the other side that is blocked.
        for end in (board, evolve(board, to_move=1 - board.to_move)):
            if rules.outcome(end):
                position, finished = write_fen(end, over=True), True
                break
    if setup.quiet_plies >= QUIET_LIMIT and not finished:
        notices.append(
            f"a draw was due after {setup.quiet_plies} half-moves without a capture, so they count from 0"
        )
    elif setup.quiet_plies > 0 and not finished:
        position = f"{board} quiet:{setup.quiet_plies}"
    if position and setup.move_number > 1:
        position += f" move:{setup.move_number}"
    options["position"] = position
    return options, Morris(Options(**options))
