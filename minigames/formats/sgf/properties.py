"""How SGF's properties correspond to tags, marks and comments."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

SIDES = ("B", "W")

TAGS = {
    "EV": "Event",
    "PC": "Site",
    "DT": "Date",
    "RO": "Round",
    "RE": "Result",
    "RU": "Rule",
    "GN": "GameName",
    "BR": "BlackRank",
    "WR": "WhiteRank",
    "BT": "BlackTeam",
    "WT": "WhiteTeam",
    "AN": "Annotator",
    "SO": "Source",
    "ON": "Opening",
}

MARKS = {
    ("TE", "1"): 1,
    ("BM", "1"): 2,
    ("TE", "2"): 3,
    ("BM", "2"): 4,
    ("IT", ""): 5,
    ("DO", ""): 6,
    ("DM", "1"): 10,
    ("UC", "1"): 13,
    ("GB", "1"): 16,
    ("GW", "1"): 17,
    ("GB", "2"): 18,
    ("GW", "2"): 19,
}
"""PGN's glyphs. Those for a position are by the side that moves first, which is Black here."""

SETUP = ("AB", "AW", "AE")
OWN_MOVE, OWN_OPTIONS = "XM", "XO"
"""Private properties, which other programs pass over: a move and the options that SGF has no way to write."""
SET_UP = "set up"
"""The tag that lists a game's first moves, if they stand for stones that its file set up."""
STRUCTURAL = {*SIDES, *SETUP, OWN_MOVE, OWN_OPTIONS, "PL", "C", "FF", "GM", "CA", "AP", "SZ"}
"""What is written afresh from the game itself."""

_COMMAND = re.compile(r"\[%sgf ([A-Z]+)((?: [^ \]]*)+)\]")


def as_command(name: str, values: Iterable[str]) -> str:
    """Any other property, such as a triangle or a label, as a command in a comment: `[%sgf LB hh:A ii:B]`."""
    return f"[%sgf {name} {' '.join(quote(value, safe=':', errors='replace') for value in values)}]"


def from_command(comment: str) -> tuple[str, list[str]] | None:
    match = _COMMAND.fullmatch(comment)
    if not match or match[1] in STRUCTURAL:
        return None
    return match[1], [unquote(value) for value in match[2][1:].split(" ")]
