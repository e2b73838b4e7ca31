"""How pieces look, and the styles of the kit's boards."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import frozen

COLOURS = {
    "black": "#000000",
    "white": "#ffffff",
    "red": "#af0000",
    "blue": "#0000d7",
    "yellow": "#ffff00",
    "green": "#005f00",
    "purple": "#8700af",
    "cyan": "#00ffff",
}
"""Each reads on each of the grounds below."""

BOARD_STYLES = {
    "board": "#5f3700 bg:#af875f",
    "board.felt": "#005f00 bg:#00875f",
    "board.slate": "#444444 bg:#8787af",
    "board.light": "bg:#d7af87",
    "board.choice": "#00005f bold",
    "board.last": "#ffffd7",
    "board cursor": "#00ffff",
    **{f"piece.{name}": colour for name, colour in COLOURS.items()},
}

DISCS = ("▗▄▖\n▝▀▘", "▗▄▄▄▖\n█████\n▝▀▀▀▘")
CROWNS = ("▌█▐\n▀▀▀", "▖ ▄ ▗\n█▟█▙█\n▀▀▀▀▀")
PLAIN = ("●○▲△■□◆◇", "◆◇▼▽▰▱◈◊")
LETTERS = ("XOABCDEF", "KQabcdef")


@frozen(kw_only=True)
class Look:
    """How one piece is drawn. Each of its three characters is one column wide."""

    glyph: str
    style: str = ""
    plain: str = ""
    """In place of the glyph where there is no colour."""
    ascii: str = ""
    """In place of the glyph where only ASCII can be shown."""
    art: tuple[str, ...] = ()
    """Larger pictures in colour, with lines joined by newlines. The last that fits a cell is used."""

    def character(self, *, color: bool, ascii: bool) -> str:
        """The one of the three that suits a terminal."""
        return (self.ascii if ascii else "" if color else self.plain) or self.glyph


@lru_cache(maxsize=32)
def _looks(seats: tuple[str, ...]) -> tuple[Look, ...]:
    named = [seat.lower() for seat in seats]
    spare = (colour for colour in COLOURS if colour not in named)
    colours = [name if name in COLOURS else next(spare) for name in named]
    lettered = all(len(seat) == 1 and seat.isascii() for seat in seats)
    order = (1, 0) if colours == ["white", "black"] else range(len(seats))  # White's stone is the hollow one
    stones = [
        Look(glyph=seat, style=f"class:piece.{colour} bold")
        if lettered
        else Look(glyph="●", style=f"class:piece.{colour}", plain=PLAIN[0][n], ascii=LETTERS[0][n], art=DISCS)
        for seat, colour, n in zip(seats, colours, order, strict=True)
    ]
    kings = [
        Look(glyph="♚", style=f"class:piece.{colour}", plain=PLAIN[1][n], ascii=LETTERS[1][n], art=CROWNS)
        for colour, n in zip(colours, order, strict=True)
    ]
    return (*stones, *kings)


def looks_for(seats: Sequence[str]) -> tuple[Look, ...]:
    """A stone for each seat, and then a king for each. A seat named for a colour has it, and `X` is drawn as X."""
    return _looks(tuple(seats))
