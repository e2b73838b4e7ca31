"""Dual Clash's challenges. Diagonals, gravity and crowds turn up as the player wins."""

from minigames import Challenge

_DIRECT = {"resolution": "direct_transfer"}
_DIAGONAL = {"adjacency": "orthogonal_plus_diagonal8"}

CHALLENGES = (
    Challenge(
        id="sign-painter",
        challenger="The sign painter",
        text="One coat covers anything, she says. A small board, no bombs, and cells change hands at once.",
        options={**_DIRECT, "size": 7, "bombs": False},
    ),
    Challenge(
        id="surveyor",
        challenger="The surveyor",
        text="He takes no land without first putting it in dispute. Rival cells turn gray, then yours.",
    ),
    Challenge(
        id="temple-keeper",
        challenger="The temple keeper",
        text="Four pillars hold up her roof, and she would rather you did not blow them up.",
        options={"size": 7, "walls": "pillars"},
    ),
    Challenge(
        id="plague-doctor",
        challenger="The plague doctor",
        text="In his experience it spreads diagonally too. He has walled off the square, to little effect.",
        options={**_DIAGONAL, "size": 8, "walls": "cross"},
        min_wins=1,
    ),
    Challenge(
        id="sapper",
        challenger="The sapper",
        text="She moves first, takes eight neighbours at a stroke, and sees a fortress as an invitation.",
        options={**_DIRECT, **_DIAGONAL, "walls": "fortress"},
        seat=1,
        min_wins=2,
    ),
    Challenge(
        id="quarryman",
        challenger="The quarryman",
        text="Mind your head. In his quarry, whatever is above a blast comes down.",
        options={**_DIRECT, "size": 8, "walls": "stairs", "gravity": True, "ration": 3},
        min_wins=3,
    ),
    Challenge(
        id="veteran",
        challenger="The veteran",
        text="In his day nobody counted the powder. He moves first, and will fight until the turns run out.",
        options={**_DIRECT, "size": 7},
        preset="classic",
        seat=1,
        min_wins=3,
    ),
    Challenge(
        id="twins",
        challenger="The twins",
        text="They agree on nothing, except that the seat between them is yours.",
        options={**_DIRECT, "players": 3, "walls": "pillars"},
        seat=1,
        min_wins=4,
    ),
    Challenge(
        id="border-lords",
        challenger="The border lords",
        text="Three old rivals have room for a fourth. Their wars often leave more ash than land.",
        options={**_DIAGONAL, "players": 4, "walls": "cross"},
        seat=3,
        min_wins=5,
    ),
)
