"""Morris's lessons: mills, the three phases, and the two ways to win."""

from minigames import lesson


def _taking_any(moves: str, men: str) -> list[str]:
    return [f"{moves}x{man}" for man in men.split()]


LESSONS = (
    lesson(
        "mill",
        "Close a mill",
        "You begin by placing nine men each. Three on one line are a mill, and take an opposing man. "
        "Press Enter on the point that closes your mill, and then on a black man.",
        _taking_any("g7", "d6 f4"),
        "A man in a mill cannot be taken while another is left.",
        position="WW./.B./.../....B./.../.../... w 7 7",
    ),
    lesson(
        "block",
        "Block a mill",
        "Black has two men on the bottom line. Stop the mill.",
        ["g1"],
        "Before each move, look for two black men on a line with its third point empty.",
        position=".../.W./.../....W./.../.../BB. w 7 7",
    ),
    lesson(
        "fork",
        "Two threats at once",
        "Place a man where it threatens two mills. Black blocks one, and you close the other.",
        _taking_any("b6, f6, b2", "c5 f6 g1"),
        "Look for the corner where the lines of two of your men meet.",
        position=".../.W./B../.W..../.../.../..B w 7 7",
    ),
    lesson(
        "slide",
        "Sliding",
        "When all the men are placed, you slide one along a line to the next point. Close a mill that way.",
        _taking_any("g4-g7", "d6 e5 c4 c3"),
        "Men that have room to slide are worth more than an early mill.",
        position="WW./.B./..B/..B..W/B../.W./... w 0 0",
    ),
    lesson(
        "reopen",
        "Open and close",
        "A mill takes a man each time it closes. Slide the man on d1 out of yours, and then back.",
        _taking_any("d1-d2, b6-b4, d2-d1", "d7 c5 e5 b4"),
        "Open a mill only when no black man can slide into the gap.",
        position=".B./B.W/B.B/....../.../.../WWW w 0 0",
    ),
    lesson(
        "fly",
        "Flying",
        "With only three men left, you may fly to any empty point. A side with two men loses. Fly, and win.",
        _taking_any("g7-f2", "d7 c5 e3"),
        "Three flying men are dangerous, so think before you take a side's fourth man.",
        position=".BW/.../B../....../..B/WW./... w 0 0",
    ),
    lesson(
        "blockade",
        "The blockade",
        "A side that cannot move loses too. Black's men are all in corners. Leave them no move.",
        ["d2-d1"],
        "A corner has only two ways out. The four crossings, such as d2, have four.",
        position="BWB/.../.../W....W/.../.W./B.B w 0 0",
    ),
)
