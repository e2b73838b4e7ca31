"""Sanmill's FEN: three squares of men, then the mover, the phase, the action and the counts."""

import re
from typing import NamedTuple

from .board import EMPTY, LETTERS, MEN, POINTS, SEATS, Board

SQUARES = ("d5 e5 e4 e3 d3 c3 c4 c5", "d6 f6 f4 f2 d2 b2 b4 b6", "d7 g7 g4 g1 d1 a1 a4 a7")
"""The inner, middle and outer squares, each clockwise from the middle of its top side."""
ORDER = " ".join(SQUARES).split()
SYMBOLS = {"O": LETTERS[0], "@": LETTERS[1], "*": EMPTY}
ONLY_NINE = "only Nine Men's Morris can be read"
LARGER_GAMES = {10: "Lasker Morris", 12: "Twelve Men's Morris"}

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
    """The slides since the last capture."""


def is_fen(text: str) -> bool:
    """Whether a position is meant as a FEN, and not as seven rows."""
    return text.count("/") == 2


def read_fen(text: str) -> Setup:
    """A FEN of any version of Sanmill, in any case or spacing. One of another variant is refused."""
    match = _FEN.fullmatch(re.sub(" ?/ ?", "/", " ".join(text.upper().split())))
    if not match:
        raise ValueError(f"a FEN has 11 to 17 fields, as in {write_fen(Board())}")
    counts = [int(count) for count in match["counts"].split()]
    due = counts[4:-2][:2]
    if "X" in match["men"]:
        raise ValueError(f"the FEN has marked points, as in Cheng San Qi or Cham Gonu, and {ONLY_NINE}")
    if re.search(" [CILS]:", match["extensions"]) or min(due) < 0 or sum(due) > 1:
        raise ValueError(f"the FEN has a capture that belongs to another variant, and {ONLY_NINE}")
    letters = dict(zip(ORDER, map(SYMBOLS.get, match["men"].replace("/", "")), strict=True))
    board = Board(
        points="".join(str(letters[point]) for point in POINTS),
        to_move=LETTERS.index(match["mover"]),
        in_hand=(counts[1], counts[3]),
    )
    for seat, name in enumerate(SEATS):
        placed, hand = board.points.count(LETTERS[seat]), board.in_hand[seat]
        if counts[2 * seat] != placed or hand < 0:
            raise ValueError(
                f"the FEN gives {name} {counts[2 * seat]} men on the board and {hand} in hand, but shows {placed}"
            )
    most = max(counts[0] + counts[1], counts[2] + counts[3])
    if most > MEN:
        variant = LARGER_GAMES.get(most, " or ".join(LARGER_GAMES.values()))
        raise ValueError(f"the FEN gives a side {most} men, as in {variant}, and {ONLY_NINE}")
    if match["phase"] == "M" and board.in_hand[board.to_move]:
        raise ValueError(f"the FEN has a side slide with men in hand, as in Lasker Morris, and {ONLY_NINE}")
    if match["phase"] == "O":
        raise ValueError("the FEN says that the game is already over")
    return Setup(board, match["action"] == "R" or any(due), 0 if any(board.in_hand) else counts[-2])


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
