"""Reversi's lessons and rival."""

from minigames import Challenge, lesson

CHALLENGES = (
    lesson(
        "outflank",
        "Outflank a disc",
        "Place a disc so that a white one lies between it and another of yours.",
        ["f5", "e6", "d3", "c4"],
        "Every move must turn at least one disc. The dots show where you can play.",
    ),
    lesson(
        "directions",
        "Turn several rows",
        "One move here outflanks white discs in three directions at once. Find it.",
        ["d3"],
        "You must turn every row that you outflank. Many discs early on are no advantage, though.",
        moves="f5, f4, e3, d2, f3, e6",
    ),
    lesson(
        "corner",
        "Take a corner",
        "White has played next to a corner. Take the corner.",
        ["h8"],
        "A disc in a corner can never be turned, so keep off the cells beside an empty one.",
        moves="d3, e3, f6, e6, f4, g7",
    ),
    lesson(
        "mobility",
        "Leave no reply",
        "Find the move after which White can outflank nothing, and must pass.",
        ["e2"],
        "An opponent with few moves must soon make a bad one.",
        moves="e6, f6, c4, e7, e8, d8, g7, g5, c8, c3, b2, e3",
    ),
    Challenge(
        id="turncoat",
        challenger="The Turncoat",
        text='His coat is black outside and white within. "I am always on the side that is winning. You begin."',
        remarks={
            "start": "Take all the discs you like. I only want them at the end.",
            "won": "I was on your side all along.",
            "lost": "They all come round to my view in the end.",
            "drawn": "I hardly know which way to wear it.",
        },
    ),
)
