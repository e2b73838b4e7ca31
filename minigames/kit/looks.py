"""How pieces look, and the styles of the kit's boards."""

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
    "board.wood.tint": "bg:#a57d55",
    "board.felt.tint": "bg:#007d55",
    "board.slate.tint": "bg:#7d7da5",
    "mark.choice": "#00005f bold",
    "mark.last": "#ffffd7",
    "board cursor": "#0000d7",
    "board.felt cursor": "#ffff00",
    **{f"piece.{name}": colour for name, colour in COLOURS.items()},
}

SHAPES = {
    "stone": ("●", "●○▲△■□★☆", "XOABCDEF", ("▗▄▖\n▝▀▘", "▗▄▄▄▖\n█████\n▝▀▀▀▘")),
    "king": ("K", "♚♔▼▽◆◇◐◑", "KQGHIJLM", ("▙█▟\n▀▀▀", "▖ ▄ ▗\n█▟█▙█\n▀▀▀▀▀")),
    "cross": ("×", "xoabcdef", "xoabcdef", ()),
}
"""Each one's glyph, every seat's character without colour and in ASCII, and its larger pictures."""
LARGE_LETTERS = {"X": ("╲ ╱\n ╳ \n╱ ╲",), "O": ("╭───╮\n│   │\n╰───╯",)}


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
def looks_for(seats: tuple[str, ...], shapes: tuple[str, ...]) -> tuple[Look, ...]:
    """Each shape for each seat. A seat that is named for a colour has it, and one named `X` has that as its stone."""
    named = [seat.lower() for seat in seats]
    spare = (colour for colour in COLOURS if colour not in named)
    colours = [name if name in COLOURS else next(spare) for name in named]
    lettered = all(len(seat) == 1 and seat.isascii() for seat in seats)
    order = (1, 0) if colours == ["white", "black"] else range(len(seats))  # White's stone is the hollow one
    looks = []
    for shape in shapes:
        glyph, plain, letters, art = SHAPES[shape]
        for seat, colour, place in zip(seats, colours, order, strict=True):
            style = f"class:piece.{colour}" + (" bold" if glyph.isalpha() else "")
            if lettered and shape == "stone":
                looks.append(Look(glyph=seat, style=f"{style} bold", art=LARGE_LETTERS.get(seat, ())))
            else:
                looks.append(
                    Look(glyph=glyph, style=style, plain=plain[place], ascii=letters[place], art=art)
                )
    return tuple(looks)
