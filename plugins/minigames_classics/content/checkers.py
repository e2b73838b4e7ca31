"""Checkers' lessons and rival."""

from minigames import Challenge, lesson

CHALLENGES = (
    lesson(
        "jump",
        "Jump a man",
        "A white man stands next to yours, with an empty square behind him. Pick your man, and then that square.",
        ["15x22"],
        "A jump is compulsory, even when your own man will be taken in return.",
        moves="11-15, 22-18",
    ),
    lesson(
        "double-jump",
        "Jump twice",
        "You have two captures, and one of them takes two men. Pick your man, and then each square that he lands on.",
        ["9x18x27"],
        "You may choose between captures, but must finish the one that you begin.",
        moves="9-13, 23-18, 6-9, 27-23, 11-16, 18-14",
    ),
    lesson(
        "king",
        "Crown a king",
        "One of your men can jump all the way to the far row. Take him there.",
        ["8x15x24x31"],
        "He is now a king, and moves backwards too. Your own back row keeps White from doing the same.",
        moves="9-13, 23-19, 11-16, 24-20, 16x23, 26x19, 6-9, 31-26, 12-16, 20x11",
    ),
    lesson(
        "shot",
        "Give one, take two",
        "White must jump whatever you offer. Give up one man so as to take two.",
        ["9-14, 18x9, 5x14x21"],
        "This is called a shot. Look for one before each move, for both sides.",
        moves="12-16, 23-18, 8-12, 21-17",
    ),
    Challenge(
        id="storekeeper",
        challenger="The Storekeeper",
        text='She sets the board on a barrel by the stove. "No customers till noon. Black moves first."',
        remarks={
            "start": "I give nothing away unless I get two back.",
            "won": "You drive a hard bargain.",
            "lost": "That is the whole stock cleared.",
            "drawn": "The books balance.",
        },
    ),
)
