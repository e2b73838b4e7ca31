"""Dual Clash's lessons: infection, safe cells, lines, and the two kinds of explosion."""

from minigames import lesson

LESSONS = (
    lesson(
        "claim",
        "Claim a cell",
        "Whoever has the most cells at the end wins. A cell that you claim turns the rival cells beside it gray. "
        "Press Enter on the one that touches all three blue cells.",
        ["d4"],
        "Gray cells count for nobody. The brackets show what a move will change before you make it.",
        size=7,
        position="......./......./...b.../..b.b../......./.r...r./.......",
    ),
    lesson(
        "gray",
        "Take the grays",
        "A gray cell beside your claim becomes yours. Take three with one move.",
        ["c3"],
        "Blue can take grays just as you can, so do not leave them where Blue has room beside them.",
        size=7,
        position="......./.....b./....n../..n..../.n.n.../......./r.....b",
    ),
    lesson(
        "two-steps",
        "Two steps",
        "A blue cell becomes yours in two steps: first gray, and then red. Take the one on d4.",
        ["c4, g7, e4", "e4, g7, c4"],
        "Whoever claims the last empty cell beside a gray one keeps it for good.",
        size=7,
        position="......./......./...r.../...b.../...r.../......./.b.....",
    ),
    lesson(
        "safe",
        "Safe cells",
        "A cell with no empty neighbour cannot be infected. Blue is about to turn four of yours gray "
        "with one move. Get there first.",
        ["b6"],
        "Edges and corners have fewer neighbours, so they are the quickest to make safe.",
        size=7,
        position="rrrb.../r.rb.../rrrb.../bbb..../......./.....b./.......",
    ),
    lesson(
        "line",
        "A full line",
        "A row or a column that is all yours adds 50 to your score. Complete one with a single move.",
        ["d1"],
        "Fifty is more than this board has cells, so a line nearly always decides the game.",
        size=7,
        position="......./..b..../.....b./......./.b...../bbbrbbb/rrr.nrr",
    ),
    lesson(
        "blow",
        "The blow",
        "Blue has a full row that no claim can reach. Pick a cell of your own to blow it up, "
        "with the four beside it, and break the row.",
        ["blow e2"],
        "You have only one blow, drop or bomb in a game, so save it for a moment like this.",
        size=7,
        position="......./..r..r./......./.r...../......./bbbbrbb/bbbbbbb",
    ),
    lesson(
        "bomb",
        "The bomb",
        "A bomb empties its row and its column. Press x on the empty cell where Blue's two lines cross to "
        "plant one, and then pick it to set it off.",
        ["bomb d4, g1, detonate d4"],
        "A bomb needs a rival's cell beside it. Its blast stops at the first wall, and takes your own cells too.",
        moves="a1, g7",
        size=7,
        position="...b.../.r.b.r./...b.../bbb.bbb/...b.../.r.b.r./...b...",
    ),
)
