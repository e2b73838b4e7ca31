"""Dual Clash's campaign. No level brings in more than one new idea."""

from collections.abc import Mapping
from typing import Any

from minigames import Challenge

# The four modes.
GRAY: dict[str, str] = {}
FLIP = {"resolution": "direct_transfer"}
GRAY_8 = {"adjacency": "orthogonal_plus_diagonal8"}
FLIP_8 = FLIP | GRAY_8


def _level(
    title: str, text: str, mode: Mapping[str, str], rating: int, stars: tuple[int, int], **options: Any
) -> Challenge:
    """Progress is stored under the id, which comes from the title, so a title must not change."""
    return Challenge(
        id=title.lower().replace(" ", "-"),
        series="campaign",
        challenger=title,
        text=text,
        options={"size": 7, "bombs": False, **mode, **options},
        level=str(rating),
        stars=stars,
    )


CAMPAIGN = (
    _level(
        "First ground",
        "Here a claim takes the rival cells beside it at once. Blue has left plenty within your reach.",
        FLIP,
        rating=1000,
        stars=(6, 45),
        position="rrrbbbb/rr.b.bb/r.b.b.b/.b...r./r.r.b.b/rr.r.bb/rrrrbbb",
    ),
    _level(
        "The last word",
        "A cell can be taken until it has no empty neighbour. Try to fill the last gap in each pocket "
        "yourself.",
        FLIP,
        rating=1400,
        stars=(7, 14),
        position="rrbbrrb/r..b..b/bbrrbbr/b..r..r/rrbbrrb/r..b..b/bbrrbbr",
    ),
    _level(
        "The long row",
        "A full row or column adds 50. Blue is closer to one than you are, so watch both.",
        FLIP,
        rating=1400,
        stars=(6, 45),
        position="bbb.b.b/.r...r./......./..b.r../......./.b...b./r.r.r..",
    ),
    _level(
        "Open field",
        "The board is empty. Corners and edges are the first cells that can be made safe.",
        FLIP,
        rating=1400,
        stars=(6, 45),
    ),
    _level(
        "No man's land",
        "From now on a rival cell turns gray first, and a second claim beside it makes it yours.",
        GRAY,
        rating=1400,
        stars=(20, 45),
        position="rrr.bbb/rr.n.bb/rr.n.bb/r.n.n.b/rr.n.bb/rr.n.bb/rrr.bbb",
    ),
    _level(
        "Ashes",
        "Grays are everywhere, and each goes to whoever touches it next. Take the richest gaps first.",
        GRAY,
        rating=1500,
        stars=(5, 11),
        position="r.n.n.b/.n.n.n./n.n...n/.n.b.n./n...n.n/.n.n.n./b.n.n.r",
    ),
    _level(
        "Patience",
        "Turning a cell gray may only offer it to Blue. Count the empty cells beside it before you do.",
        GRAY,
        rating=1600,
        stars=(5, 10),
        position="......./.b.b.b./......./.r.b.r./......./.r.r.b./.......",
    ),
    _level(
        "Pillars",
        "Walls cannot be claimed. A cell beside one has fewer neighbours, and is safe sooner.",
        GRAY,
        rating=1700,
        stars=(5, 10),
        walls="pillars",
    ),
    _level(
        "Two rooms",
        "Each of you holds one room, and the door is open. Settle yours before Blue gets in.",
        GRAY,
        rating=1800,
        stars=(5, 11),
        position="r..#..b/...#.../.b.#.r./......./.r.#.b./...#.../r..#..b",
    ),
    _level(
        "Corridors",
        "In a corridor a cell has only two neighbours, and rivals flip at once again.",
        FLIP,
        rating=1900,
        stars=(5, 11),
        position="......./.##.##./.#...#./...#.../.#...#./.##.##./.......",
    ),
    _level(
        "Eight winds",
        "Now a claim reaches the diagonals too, so one move can take eight cells.",
        FLIP_8,
        rating=1800,
        stars=(20, 45),
        position="rrr.bbb/r.r.b.b/rrr.bbb/......./bbb.rrr/b.b.r.r/bbb.rrr",
    ),
    _level(
        "Crossroads",
        "With eight neighbours nothing in the open is safe. Use the walls.",
        FLIP_8,
        rating=2000,
        stars=(20, 45),
        walls="cross",
    ),
    _level(
        "Fog",
        "The fourth mode: eight neighbours, and rivals turn gray first. Fortunes change with every move.",
        GRAY_8,
        rating=2000,
        stars=(3, 6),
        position="rr...bb/r..n..b/..n.n../.n...n./..n.n../b..n..r/bb...rr",
    ),
    _level(
        "The keep",
        "Blue holds the keep, and you hold the fields around it. Its four gates are open.",
        GRAY_8,
        rating=2100,
        stars=(3, 5),
        position="r.....r/.##.##./.#bbb#./..b.b../.#bbb#./.##.##./r.....r",
    ),
    _level(
        "Powder",
        "Press x to plant a bomb beside a rival, and pick it later to empty its row and column. Blue has a "
        "full row.",
        GRAY,
        rating=2000,
        stars=(2, 5),
        bombs=True,
        position="r.r.r.r/.r...r./r..r..r/......./.b...b./bbb.bbb/bbbbbbb",
    ),
    _level(
        "Live wire",
        "Both bombs are already planted. If nobody sets them off, they go off when the board fills.",
        FLIP,
        rating=2200,
        stars=(6, 12),
        bombs=True,
        position="r..b..b/.r.b.b./..b..../rb.R.bb/.....r./.r.r.B./r..r.rb",
    ),
    _level(
        "The breach",
        "A blast stops at the first wall, and takes that wall with it. You each have two explosions.",
        GRAY,
        rating=2300,
        stars=(3, 7),
        bombs=True,
        ration=2,
        position="bbb#.../b.b#.r./bbb#.../###..../....###/.b..#rr/....#rr",
    ),
    _level(
        "Rockfall",
        "After any explosion, cells fall down their columns. What lands on the floor may make a row.",
        FLIP,
        rating=2300,
        stars=(20, 41),
        bombs=True,
        gravity=True,
        position="r.b.r.b/.r.b.r./b.....r/......./.b...b./......./rr.b.rr",
    ),
    _level(
        "Shelves",
        "Walls hold up whatever falls on them. You each have two explosions.",
        GRAY,
        rating=2400,
        stars=(3, 7),
        bombs=True,
        gravity=True,
        ration=2,
        position=".r.b.r./##...##/..b.r../..###../.b...r./##...##/...b...",
    ),
    _level(
        "Third party",
        "Yellow joins in. Two rivals move between your turns, so a gray that you leave will be gone.",
        GRAY,
        rating=1800,
        stars=(2, 4),
        players=3,
        position="rr...bb/r.....b/......./......./......./..y.y../..yyy..",
    ),
    _level(
        "The pincer",
        "Blue and Yellow start on either side of you, and cells flip at once. Only the top score wins.",
        FLIP,
        rating=2100,
        stars=(2, 3),
        players=3,
        bombs=True,
        position="b..r..y/b..r..y/..#.#../...r.../..#.#../b..r..y/b.....y",
    ),
    _level(
        "Four corners",
        "Green makes four. Everyone has a corner, and the middle belongs to nobody yet.",
        GRAY,
        rating=2000,
        stars=(1, 2),
        players=4,
        position="rr...bb/r.....b/...#.../..###../...#.../g.....y/gg...yy",
    ),
    _level(
        "The siege",
        "Three rivals, eight neighbours and falling cells. Make something safe early, and keep it.",
        GRAY_8,
        rating=2300,
        stars=(2, 3),
        players=4,
        bombs=True,
        gravity=True,
        size=8,
        walls="fortress",
    ),
    _level(
        "The duel",
        "The full board, the usual rules and one strong opponent. You have learnt all that you need.",
        GRAY,
        rating=3000,
        stars=(4, 8),
        bombs=True,
        size=9,
    ),
)
