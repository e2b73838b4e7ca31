"""Backgammon's lessons and rival."""

from minigames import Challenge, lesson

CHALLENGES = (
    lesson(
        "run",
        "Play a roll",
        "You have rolled 5-4, and move towards point 1. Run one checker from 24 with both dice, by way of 20.",
        ["24/20 20/15"],
        "The 5 could not go first, because two or more enemy checkers close point 19.",
        cube=False,
    ),
    lesson(
        "point",
        "Make a point",
        "With 6-1, bring two checkers to the same empty point.",
        ["13/7 8/7"],
        "Two checkers cannot be hit. Points 6, 7 and 8 are now a wall before Black's last checkers.",
        moves="13/8 13/9",
        cube=False,
    ),
    lesson(
        "hit",
        "Hit a blot",
        "Black has a lone checker, a blot, on your point 5. Hit it with the 1, and play the 6 as you like.",
        ["24/18 6/5*", "13/7 6/5*", "8/2 6/5*"],
        "A checker that is hit goes to the bar, and must start its whole journey again.",
        moves="13/8 24/20",
        cube=False,
    ),
    lesson(
        "enter",
        "Enter from the bar",
        "You have 6-1 and a checker on the bar. Enter it with the only die that can, and run it with the other.",
        ["bar/24 24/18"],
        "The bar counts as point 25. Until every checker has entered, no other may move.",
        moves="13/8 24/20, 13/7 6/5*, pass, 13/8 8/5",
        cube=False,
    ),
    lesson(
        "take",
        "Answer a double",
        "White offers to double the stake, although the game is level. Take it, or drop and lose one point.",
        ["take"],
        "Take whenever you would win about one game in four. Only you may double next.",
        moves="13/8 13/9, double",
    ),
    Challenge(
        id="harbour-master",
        challenger="The Harbour Master",
        text='He opens a worn wooden case on the quay. "One game before the ferry, and the cube is in play."',
        remarks={
            "start": "The dice are honest. I only promise that of the dice.",
            "won": "All fifteen safe in port. Well sailed.",
            "lost": "You left too many out in the weather.",
        },
    ),
)
