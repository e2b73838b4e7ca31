"""Gomoku's lessons, from five in a row to the two ways of making two threats at once."""

from minigames import lesson

LESSONS = (
    lesson(
        "five",
        "Five in a row",
        "Five of your stones in a row win. You have four. Move the cursor with the arrows, "
        "and press Enter on the point that makes five.",
        ["k8"],
        "A row may run across, down or on a diagonal.",
        moves="g8, f8, h8, h7, i8, i7, j8, g9",
    ),
    lesson(
        "block-four",
        "Stop a four",
        "Red has four stones on a diagonal, and will make five next. Stop it.",
        ["j10"],
        "A four must be answered at once, unless you can make five yourself.",
        moves="e5, f6, h9, g7, j8, h8, g10, i9",
    ),
    lesson(
        "open-four",
        "The open four",
        "Your three has room at both ends. Make it a four that is open at both ends too, and then win.",
        ["j8, k8, f8", "f8, e8, j8"],
        "Red could block only one end, so an open four always wins.",
        moves="g8, h7, h8, j10, i8, f6",
    ),
    lesson(
        "block-three",
        "Stop an open three",
        "Now Red has three with room at both ends. Do not let it become an open four.",
        ["g7", "k7"],
        "Block an open three right beside it, and at once. A move later is too late.",
        moves="h8, h7, f10, i7, j11, j7",
    ),
    lesson(
        "double-three",
        "Two threes at once",
        "Find the point that makes two open threes with one stone. Red blocks one, and you make an open four.",
        ["j8, g8, j7", "j8, g8, j11"],
        "One threat can be blocked, but two cannot. Look for points where two of your lines cross.",
        moves="h8, g6, i8, h10, j9, l11, j10, e9",
    ),
    lesson(
        "four-three",
        "A four and a three",
        "Make a four and an open three with one stone. Red must block the four, and you then make an open four.",
        ["h8, i8, h7", "h8, i8, h11"],
        "A four leaves no time for anything else, so this wins even against a threat of Red's own.",
        moves="e8, d8, f8, f6, g8, j11, h9, e11, h10, k6",
    ),
)
