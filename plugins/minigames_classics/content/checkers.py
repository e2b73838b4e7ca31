"""Checkers' lessons and rival."""

from minigames import Challenge

from . import lesson

CHALLENGES = (
    lesson(
        "jump",
        "Jump a man",
        "A white man stands next to yours, with an empty square behind him. Pick your man, and then that square.",
        "11-15 22-18",
        "15x22",
        "A jump is compulsory, even when your own man will be taken in return.",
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
