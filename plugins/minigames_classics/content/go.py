"""Go's lessons and rival."""

from minigames import Challenge, lesson

CHALLENGES = (
    lesson(
        "capture",
        "Capture a stone",
        "The empty points next to a stone, along the lines, are its liberties. The stone on e5 has one. Fill it.",
        ["e4"],
        "A stone or a group with one liberty left is in atari.",
        moves="d5, e5, e6, c3, f5, g7",
    ),
    lesson(
        "escape",
        "Escape from atari",
        "Your stone on e5 has one liberty left. Give it more.",
        ["e4"],
        "Stones that touch are one group, and share their liberties.",
        moves="e5, d5, c3, e6, g3, f5",
    ),
    lesson(
        "double-atari",
        "Threaten two stones",
        "One move leaves two white stones with one liberty each. Play it, and capture the one that stays behind.",
        ["e5, d4, f4"],
        "White can save only one of them.",
        moves="c5, d5, d6, f5, g5, g2, f6, c2",
    ),
    lesson(
        "two-eyes",
        "Make two eyes",
        "Your group in the corner surrounds three points. Divide them in two, and it can never be captured.",
        ["b1"],
        "White may play in neither eye, since the stone would have no liberty and capture nothing.",
        moves="a2, a3, b2, b3, c2, c3, d2, d3, d1, e2, g7, e1",
    ),
    Challenge(
        id="woodcutter",
        challenger="The Woodcutter",
        text='He leans his axe against a tree. "I once watched a game for a hundred years. Ours will be shorter."',
        remarks={
            "start": "Corners first, then the sides.",
            "won": "I have learnt something. Now, where is my axe?",
            "lost": "You counted stones, and I counted ground.",
            "drawn": "Half the forest each.",
        },
    ),
)
