"""How the pieces are drawn: as letters, figurines or pictures."""

from functools import cache

ORDER = "pnbrqk"
SOLID = dict(zip(ORDER, "♟♞♝♜♛♚", strict=True))
HOLLOW = dict(zip(ORDER, "♙♘♗♖♕♔", strict=True))

# One pixel is a column wide and half a row high. The pieces stand side by side, in ORDER.
_SHEETS = {
    5: """
        ..... .##.. ..#.. #.#.# #.#.# ..#..
        ..#.. ####. .#.#. ##### #.#.# #####
        .###. #.##. .###. .###. .###. ..#..
        ..#.. ..##. ..#.. .###. ..#.. .###.
        .###. .#### ##### ##### ##### #####
    """,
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
# Two rows are too few for half blocks. These silhouettes stop short of the top, so that ranks do not run together.
_SMALL = {
    "p": "  ▂  \n ▗█▖ ",
    "n": " ▄▆▖ \n ▗█▙ ",
    "b": " ▗▆▖ \n ▞▀▚ ",
    "r": " ▆▃▆ \n ███ ",
    "q": "▗▂▆▂▖\n ▟█▙ ",
    "k": " ▃▇▃ \n ▄█▄ ",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def picture(kind: str, height: int) -> str:
    """The piece with the small letter `kind`, in blocks, on a square of 2 to 5 rows and `2 * height + 1` columns."""
    if height == 2:
        return _SMALL[kind]
    width = 2 * height - 1
    rows = ["." * width, *_SHEETS[width].split()[ORDER.index(kind) :: len(ORDER)]]
    return "\n".join(
        " " + "".join(_BLOCKS[upper + lower] for upper, lower in zip(*rows[top : top + 2], strict=True))
        for top in range(0, len(rows), 2)
    )
