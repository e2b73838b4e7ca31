"""Reversi's lessons and rival."""

from minigames import Challenge

from . import lesson

CHALLENGES = (
    lesson(
        "outflank",
        "Outflank a disc",
        "You are Black. Place a disc so that a white one lies between it and another of yours.",
        "",
        "f5, e6, d3, c4",
        "Every move must turn at least one disc. The dots show where you can play.",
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
