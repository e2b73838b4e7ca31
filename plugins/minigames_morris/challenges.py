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
    Challenge(
        id="professor",
        challenger="The Professor",
        text='She counts out ten men each. "Lasker\'s rules. Slide whenever you like, and keep a few in hand."',
        preset="lasker",
        min_wins=1,
    ),
    Challenge(
        id="carpenter",
        challenger="The Carpenter",
        text='He has scored a diagonal into each corner of his board. "Twelve men each, and the corners count."',
        preset="twelve",
        min_wins=1,
    ),
    Challenge(
        id="lock-keeper",
        challenger="The Lock-Keeper",
        text='"Place or slide, as you please," she says, "but nothing flies on my canal." She takes White.',
        preset="lasker",
        options={"flying": False},
        seat=1,
        min_wins=2,
    ),
)
