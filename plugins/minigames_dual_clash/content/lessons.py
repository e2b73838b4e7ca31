"""Dual Clash's lessons: infection, safe cells, lines, and the two kinds of explosion."""

from minigames import Challenge


def _step(
    id: str,
    title: str,
    text: str,
    position: str,
    solutions: list[str],
    explanation: str,
    moves: tuple[str, ...] = (),
) -> Challenge:
    return Challenge(
        id=id,
        series="lessons",
        challenger=title,
        text=text,
        options={"size": 7, "position": position},
        moves=moves,
        solutions=[line.split(", ") for line in solutions],
        explanation=explanation,
    )


LESSONS = (
    _step(
        "claim",
        "Claim a cell",
        "Whoever has the most cells at the end wins. A cell that you claim turns the rival cells beside it gray. "
        "Press Enter on the one that touches all three blue cells.",
        "......./......./...b.../..b.b../......./.r...r./.......",
        ["d4"],
        "Gray cells count for nobody. The brackets show what a move will change before you make it.",
    ),
    _step(
        "gray",
        "Take the grays",
        "A gray cell beside your claim becomes yours. Take three with one move.",
        "......./.....b./....n../..n..../.n.n.../......./r.....b",
        ["c3"],
        "Blue can take grays just as you can, so do not leave them where Blue has room beside them.",
    ),
    _step(
        "two-steps",
        "Two steps",
        "A blue cell becomes yours in two steps: first gray, and then red. Take the one on d4.",
        "......./......./...r.../...b.../...r.../......./.b.....",
        ["c4, g7, e4", "e4, g7, c4"],
        "Whoever claims the last empty cell beside a gray one keeps it for good.",
    ),
    _step(
        "safe",
        "Safe cells",
        "A cell with no empty neighbour cannot be infected. Blue is about to turn four of yours gray "
        "with one move. Get there first.",
        "rrrb.../r.rb.../rrrb.../bbb..../......./.....b./.......",
        ["b6"],
        "Edges and corners have fewer neighbours, so they are the quickest to make safe.",
    ),
    _step(
        "line",
        "A full line",
        "A row or a column that is all yours adds 50 to your score. Complete one with a single move.",
        "......./..b..../.....b./......./.b...../bbbrbbb/rrr.nrr",
        ["d1"],
        "Fifty is more than this board has cells, so a line nearly always decides the game.",
    ),
    _step(
        "blow",
        "The blow",
        "Blue has a full row that no claim can reach. Pick a cell of your own to blow it up, "
        "with the four beside it, and break the row.",
        "......./..r..r./......./.r...../......./bbbbrbb/bbbbbbb",
        ["blow e2"],
        "You have only one blow, drop or bomb in a game, so save it for a moment like this.",
    ),
    _step(
        "bomb",
        "The bomb",
        "A bomb empties its row and its column. Press x on the empty cell where Blue's two lines cross to "
        "plant one, and then pick it to set it off.",
        "...b.../.r.b.r./...b.../bbb.bbb/...b.../.r.b.r./...b...",
        ["bomb d4, g1, detonate d4"],
        "A bomb needs a rival's cell beside it. Its blast stops at the first wall, and takes your own cells too.",
        moves=("a1", "g7"),
    ),
)
