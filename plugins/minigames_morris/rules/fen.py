"""Sanmill's FEN: three squares of men, then the mover, the phase, the action and the counts."""

import re
from typing import NamedTuple

from attrs import evolve

from .board import EMPTY, FEWEST_MEN, LETTERS, SEATS, Board, men_left
from .geometry import POINTS, SQUARES
from .variants import Variant

ORDER = [point for square in reversed(SQUARES) for point in (square.split() * 2)[1:9]]
"""The inner, middle and outer squares, each clockwise from the middle of its top side."""
SYMBOLS = {"O": LETTERS[0], "@": LETTERS[1], "*": EMPTY}
ONLY_THESE = "only Nine Men's, Lasker and Twelve Men's Morris can be read"

# Sanmill has added fields over the years, always between the captures that are due and the last two counts.
_FEN = re.compile(
    r"(?P<men>(?:[O@*X]{8}/){2}[O@*X]{8}) (?P<mover>[WB]) (?P<phase>[RPMON]) (?P<action>[PSR?])"
    r"(?P<counts>(?: -?[0-9]{1,20}){7,13})(?P<extensions>(?: [A-Z]+:\S*)*)"
)


class Setup(NamedTuple):
    """What a FEN says."""

    board: Board
    capture_due: bool = False
    """Whether the side to move has closed a mill, and has yet to take a man."""
    quiet_plies: int = 0
    """The slides since the last capture or placement."""
    over: bool = False
    """Whether it says that the game has ended."""
    flying: bool | None = None
    """Whether three men fly, if it says."""
    move_number: int = 1


def is_fen(text: str) -> bool:
    """Whether a position is meant as a FEN, and not as seven rows."""
    return text.count("/") == 2


def read_fen(text: str, variant: Variant) -> Setup:
    """A FEN of any version of Sanmill, in any case or spacing. One that needs other rules is refused."""
    match = _FEN.fullmatch(re.sub(" ?/ ?", "/", " ".join(text.upper().split())))
    if not match:
        raise ValueError(f"a FEN has 11 to 17 fields, as in {write_fen(Board.empty(variant))}")
    counts = [int(count) for count in match["counts"].split()]
    due = counts[4:-2][:2]
    if "X" in match["men"]:
        raise ValueError(f"the FEN has marked points, as in Cheng San Qi or Cham Gonu, and {ONLY_THESE}")
    if re.search(" [CILS]:", match["extensions"]) or min(due) < 0 or sum(due) > 1:
        raise ValueError(f"the FEN has a capture that belongs to another variant, and {ONLY_THESE}")
    letters = dict(zip(ORDER, map(SYMBOLS.get, match["men"].replace("/", "")), strict=True))
    board = Board(
        points="".join(str(letters[point]) for point in POINTS),
        to_move=LETTERS.index(match["mover"]),
        in_hand=(counts[1], counts[3]),
        variant=variant,
    )
    for seat, name in enumerate(SEATS):
        placed, hand = board.points.count(LETTERS[seat]), board.in_hand[seat]
        if counts[2 * seat] != placed or hand < 0:
            raise ValueError(
                f"the FEN gives {name} {counts[2 * seat]} men on the board and {hand} in hand, but shows {placed}"
            )
    if match["phase"] == "M" and board.in_hand[board.to_move] and not variant.slides_early:
        raise ValueError(f"the FEN has a side slide with men in hand, which {variant.title} does not allow")
    capture_due = match["action"] == "R" or any(due)
    quiet_plies = 0 if any(board.in_hand) and not variant.slides_early else counts[-2]
    setup = Setup(board, capture_due, quiet_plies, over=match["phase"] == "O", move_number=max(1, counts[-1]))
    # Once a game is over, Sanmill no longer keeps the side to move or the action up to date.
    for seat in (board.to_move, 1 - board.to_move):
        if setup.over and men_left(board, seat) < FEWEST_MEN:
            return Setup(evolve(board, to_move=seat), over=True, move_number=setup.move_number)
    return setup


def write_fen(board: Board, plies: int = 0, over: bool = False) -> str:
    """The FEN of a position that came `plies` half-moves after White's first."""
    symbols = {letter: symbol for symbol, letter in SYMBOLS.items()}
    letters = dict(zip(POINTS, board.points, strict=True))
    men = "".join(symbols[letters[point]] for point in ORDER)
    phase, action = ("p", "p") if board.in_hand[board.to_move] else ("m", "s")
    counts = " ".join(f"{len(board.men(seat))} {board.in_hand[seat]}" for seat in (0, 1))
    # The fixed fields say that no capture is due, and give no history of mills, which only other variants use.
    return (
        f"{men[:8]}/{men[8:16]}/{men[16:]} {'wb'[board.to_move]} {'o' if over else phase} {action} {counts} "
        f"0 0 0 0 0 0 0 {len(board.earlier)} {plies // 2 + 1}"
    )
