"""Hex's lessons and rival."""

from minigames import Challenge, lesson

CHALLENGES = (
    lesson(
        "join",
        "Join your sides",
        "You need a chain from the top to the bottom. One stone is missing: place it.",
        ["c3"],
        "Each cell touches six others: two in its row, two above and two below.",
        moves="c1, a2, c2, b3, c4, d3, c5, e2",
        size=5,
    ),
    lesson(
        "block",
        "Block a chain",
        "White is one stone from joining the left to the right. Stop that.",
        ["c3"],
        "In Hex, whatever blocks your opponent also builds your own chain.",
        moves="c1, a3, c2, b3, a5, d3, b4, e3",
        size=5,
    ),
    lesson(
        "bridge",
        "Keep a bridge",
        "Your stones on c2 and b4 are a bridge: two cells touch them both. White has taken one. Keep them joined.",
        ["c3"],
        "A bridge cannot be cut, so it crosses the board twice as fast as a solid chain.",
        moves="c1, a3, c2, d3, b4, e2, b5, b3",
        size=5,
    ),
    lesson(
        "swap",
        "Swap a strong opening",
        "Black has opened in the centre, the best cell of all. Take that stone over with swap.",
        ["swap"],
        "Because of the swap, a good first move is one that is only just good enough.",
        moves="c3",
        size=5,
    ),
    Challenge(
        id="beekeeper",
        challenger="The Beekeeper",
        text='She lays an empty comb on the table. "You take the top and the bottom. I shall cross from side to side."',
        options={"size": 7},
        remarks={
            "start": "One cell at a time is how it is built.",
            "won": "Not a gap in it. The bees would approve.",
            "lost": "Sealed from wall to wall.",
        },
    ),
)
