"""How the pieces are drawn: as letters, figurines or pictures."""

from functools import cache

ORDER = "pnbrqk"
SOLID = dict(zip(ORDER, "♟♞♝♜♛♚", strict=True))
HOLLOW = dict(zip(ORDER, "♙♘♗♖♕♔", strict=True))

# One pixel is a column wide and half a row high. The pieces stand side by side, in ORDER.
_SHEETS = {
    7: """
        ....... ...#... ...#... ....... #..#..# ...#...
        ....... ..###.. ..##... .#.#.#. #..#..# ..###..
        ...#... .#.###. .##.##. .#####. .#.#.#. ...#...
        ..###.. ######. .#####. ..###.. .#####. ###.###
        ...#... ...###. ..###.. ..###.. ..###.. #######
        ..###.. ..###.. ...#... ..###.. ..###.. .#####.
        .#####. .#####. .#####. .#####. .#####. .#####.
    """,
    9: """
        ......... ....#.... ....#.... ......... ..#...#.. ....#....
        ......... ...###... ...##.... .##.#.##. #.#.#.#.# ...###...
        ....#.... ..#.###.. ..###.#.. .#######. #.#.#.#.# ....#....
        ...###... .#######. ..##.##.. ..#####.. .#######. .##.#.##.
        ...###... .##.####. ..#####.. ..#####.. .#######. #########
        ....#.... ...####.. ...###... ..#####.. ..#####.. #########
        ...###... ..#####.. ....#.... ..#####.. ...###... .#######.
        ..#####.. ..#####.. ..#####.. .#######. ..#####.. ..#####..
        ..#####.. .#######. .#######. .#######. .#######. .#######.
    """,
}
WIDTHS = frozenset(_SHEETS)
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def picture(kind: str, width: int) -> str:
    """The piece with the small letter `kind`, in half blocks: `width` columns and half as many rows."""
    rows = ["." * width, *_SHEETS[width].split()[ORDER.index(kind) :: len(ORDER)]]
    return "\n".join(
        "".join(_BLOCKS[upper + lower] for upper, lower in zip(*rows[top : top + 2], strict=True))
        for top in range(0, len(rows), 2)
    )
