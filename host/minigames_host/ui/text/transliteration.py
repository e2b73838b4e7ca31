"""ASCII mode. Everything is drawn in Unicode, and each cell is replaced by one ASCII character on the way out."""

from functools import lru_cache
from unicodedata import category, normalize

_LOOK_ALIKES = {
    "-": "─━–—−",
    "|": "│┃",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    ">": "▸▶→›",
    "<": "◂◀←‹",
    "^": "▲↑",
    "v": "▼↓",
    ".": "·…░▁▂",
    ":": "▃▄▅▒",
    "#": "█▆▇▀■",
    "*": "•★●",
    "o": "○□",
    "x": "×",
    "'": "‘’",
    '"': "“”",
    **dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True)),
}
_SWAPS = {character: plain for plain, characters in _LOOK_ALIKES.items() for character in characters}


@lru_cache(maxsize=1024)
def ascii_cell(cell: str) -> str:
    """An empty cell, the second half of a wide character, becomes a space."""
    if cell.isascii():
        return cell or " "
    base = normalize("NFKD", cell)[0]
    return _SWAPS.get(cell) or (base if base.isascii() else " " if category(cell[0]) == "Zs" else "?")
