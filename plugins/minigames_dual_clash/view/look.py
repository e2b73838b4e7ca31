"""The glyphs and colours that the board and the panel share."""

from minigames import Scene

from ..board import BOMBS, COLOURS, EMPTY, GRAY, SEATS, WALL, Board

EDGE = "-edge"
"""After a tile's class, names the class that draws a half block in the tile's colour."""

# A tile sets both its colours, so that it reads on any background.
_TILES = {
    "clash.red": ("#d73737", "#ffffff"),
    "clash.blue": ("#2f6fdf", "#ffffff"),
    "clash.yellow": ("#e6c229", "#000000"),
    "clash.green": ("#1f8f4f", "#ffffff"),
    "clash.gray": ("#9e9e9e", "#000000"),
    "clash.wall": ("#875f00", "#d7af87"),
}
_PASTEL_TILES = {
    "clash.red": ("#ffafaf", "#870000"),
    "clash.blue": ("#87d7ff", "#00005f"),
    "clash.yellow": ("#ffff87", "#5f5f00"),
    "clash.green": ("#afffaf", "#005f00"),
}


def _tile_styles(tiles: dict[str, tuple[str, str]]) -> dict[str, str]:
    fills = {tile: f"bg:{ground} {mark}" for tile, (ground, mark) in tiles.items()}
    return fills | {tile + EDGE: ground for tile, (ground, _) in tiles.items()}


STYLES = {
    **_tile_styles(_TILES),
    "clash.empty": "#808080",
    "clash.bomb": "bg:#000000 #ffd75f bold",
    "clash.preview": "bold",
}
# The host's cursor has a colour of its own, which would be lost on a tile.
STYLES |= {f"{tile} cursor": "bg:#ffffff #000000" for tile, look in STYLES.items() if "bg:" in look}
PASTEL_STYLES = _tile_styles(_PASTEL_TILES)

_SHAPES = dict(zip(COLOURS + GRAY + WALL + EMPTY, "●□▲◇~#·", strict=True))
_LETTERS = dict(zip(COLOURS + GRAY + WALL + EMPTY, "XOAS~#.", strict=True))
_NAMES = dict(zip(COLOURS + GRAY + WALL + EMPTY, [*SEATS, "gray", "wall", "empty"], strict=True))


def glyph(scene: Scene[Board], held: str) -> str:
    """One character for what a cell holds. A bomb is its owner's initial."""
    return held if held in BOMBS else (_LETTERS if scene.ascii else _SHAPES)[held]


def style(held: str) -> str:
    """The style for what a cell holds. A bomb lies on its owner's colour."""
    return f"class:clash.{_NAMES[held.lower()].lower()}"
