"""Who turns up wanting a game."""

from minigames import Challenge

CHALLENGES = (
    Challenge(
        id="miller",
        challenger="The Miller",
        text='He draws three squares in the flour on his table. "Mills are my trade. You may begin."',
    ),
    Challenge(
        id="stonemason",
        challenger="The Stonemason",
        text="She has cut a board into the cloister bench, and has already picked up the white pebbles.",
        seat=1,
    ),
    Challenge(
        id="shepherd",
        challenger="The Shepherd",
        text='His board is dug out of the turf. "No flying here. Sheep walk, down to the last three."',
        options={"flying": False},
    ),
    Challenge(
        id="ferryman",
        challenger="The Ferryman",
        text='The crossing is short, so he has set out all the men. "Straight to the sliding. Your move."',
        options={"position": "B.B/BWW/W.B/W.BB.W/.WW/WBB/W.B w 0 0"},
        min_wins=1,
    ),
)
