"""2048's lessons and rival."""

from minigames import Challenge, lesson

CHALLENGES = (
    lesson(
        "merge",
        "Merge two tiles",
        "An arrow key slides every tile as far as it goes. Slide so that the two 2s in one row meet.",
        ["left", "right"],
        "Equal tiles merge into their sum, which you score. A new tile appears after each move.",
        moves="down, left",
    ),
    lesson(
        "corner",
        "Keep a corner",
        "Merge the two 4s of the bottom row so that the 8 is in the left corner.",
        ["left"],
        "The largest tile is in nobody's way in a corner. Keep it there, by using only two or three of the arrows.",
        moves="down, left, down, left",
    ),
    lesson(
        "chain",
        "Merge twice",
        "A tile merges only once in a move. Make a 16 in the corner in two moves.",
        ["down, down"],
        "Tiles that fall in size from the corner merge one after another.",
        moves="down, left, down, left, down, left, down, left",
    ),
    lesson(
        "three",
        "Three in a row",
        "Of three equal tiles, the two nearest the wall merge. Put an 8 next to the 16.",
        ["left"],
        "The row now reads 16, 8, 4. Fill it, and you can slide left and right without moving the corner.",
        moves="down, left, down, left, down, left, down, left, down, left, down, left, down",
    ),
    Challenge(
        id="stonemason",
        challenger="The Tiler",
        text='He brushes the dust from sixteen squares. "Small stones make large ones. Build me a 2048."',
        remarks={
            "start": "Lay the cornerstone first, and never lift it.",
            "won": "That will stand for a long time.",
            "lost": "Too much rubble, and no room to work.",
        },
    ),
)
