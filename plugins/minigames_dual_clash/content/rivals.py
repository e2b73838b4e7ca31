"""Dual Clash's challenges. Diagonals, gravity and crowds turn up as the player wins, and Classic with rank."""

from minigames import Challenge, PlayingStyle, lazy

_DIRECT = {"resolution": "direct_transfer"}
_DIAGONAL = {"adjacency": "orthogonal_plus_diagonal8"}

STYLES = tuple(
    PlayingStyle(id=id, description=description, appeal=lazy(f"{__package__}.rival_styles:{id}"))
    for id, description in (
        ("raiding", "infects as much as possible"),
        ("fortifying", "makes cells safe first"),
        ("lines", "plays for full rows and columns"),
        ("central", "holds the middle of the board"),
    )
)

CHALLENGES = (
    Challenge(
        id="sign-painter",
        challenger="The sign painter",
        text="One coat covers anything, she says. A small board, no bombs, and cells change hands at once.",
        options={**_DIRECT, "size": 7, "bombs": False},
        style="lines",
        remarks={
            "start": "I do like a long, straight stroke.",
            "won": "Red was the better colour after all.",
            "lost": "Mind the wet paint.",
            "drawn": "It needs another coat.",
        },
    ),
    Challenge(
        id="surveyor",
        challenger="The land agent",
        text="He takes no land without first putting it in dispute. Rival cells turn gray, then yours.",
        style="raiding",
        remarks={
            "start": "I have a prior claim to that cell.",
            "won": "My client will appeal.",
            "lost": "It is all in the deeds.",
            "drawn": "The case is adjourned.",
        },
    ),
    Challenge(
        id="temple-keeper",
        challenger="The temple keeper",
        text="Four pillars hold up her roof, and she would rather you did not blow them up.",
        options={"size": 7, "walls": "pillars"},
        style="fortifying",
        remarks={
            "start": "Tread softly. It is all very old.",
            "won": "The roof still stands. I am content.",
            "lost": "What is kept well is kept for ever.",
            "drawn": "All things in balance.",
        },
    ),
    Challenge(
        id="plague-doctor",
        challenger="The plague doctor",
        text="In his experience it spreads diagonally too. He has walled off the square, to little effect.",
        options={**_DIAGONAL, "size": 8, "walls": "cross"},
        min_wins=1,
        style="raiding",
        remarks={
            "start": "You look a little gray already.",
            "won": "A remarkable recovery.",
            "lost": "It was very catching.",
            "drawn": "The patient is no better and no worse.",
        },
    ),
    Challenge(
        id="sapper",
        challenger="The sapper",
        text="She moves first, takes eight neighbours at a stroke, and sees a fortress as an invitation.",
        options={**_DIRECT, **_DIAGONAL, "walls": "fortress"},
        seat=1,
        min_wins=2,
        style="central",
        remarks={
            "start": "Fingers in your ears.",
            "won": "Your walls were better than they looked.",
            "lost": "There was a fortress here, I am told.",
            "drawn": "Nothing left for either of us.",
        },
    ),
    Challenge(
        id="quarryman",
        challenger="The quarryman",
        text="Mind your head. In his quarry, whatever is above a blast comes down.",
        options={**_DIRECT, "size": 8, "walls": "stairs", "gravity": True, "ration": 3},
        min_wins=3,
        style="central",
        remarks={
            "start": "Stand clear below!",
            "won": "You have a head for heights.",
            "lost": "It all comes down in the end.",
            "drawn": "Two heaps, and both the same size.",
        },
    ),
    Challenge(
        id="veteran",
        challenger="The veteran",
        text="In his day nobody counted the powder. He moves first, and will fight until the turns run out.",
        options={**_DIRECT, "size": 7},
        preset="classic",
        seat=1,
        min_prestige=20,
        style="central",
        remarks={
            "start": "In my day this was a short war.",
            "won": "You would have made a sergeant.",
            "lost": "I have been blown up by better.",
            "drawn": "An armistice, then.",
        },
    ),
    Challenge(
        id="twins",
        challenger="The elder twin",
        text="She and her brother agree on nothing, except that the seat between them is yours.",
        options={**_DIRECT, "players": 3, "walls": "pillars"},
        seat=1,
        min_wins=4,
        style="raiding",
        remarks={
            "start": "Ignore my brother. I am the clever one.",
            "won": "That was his fault.",
            "lost": "One of us has won, which is the main thing.",
            "drawn": "For once, we all agree.",
        },
    ),
    Challenge(
        id="border-lords",
        challenger="The border lord",
        text="He and two old enemies have room for a fourth. Their wars leave more ash than land.",
        options={**_DIAGONAL, "players": 4, "walls": "cross"},
        seat=3,
        min_wins=5,
        style="fortifying",
        remarks={
            "start": "My neighbours are not to be trusted. Nor am I.",
            "won": "Take the title. It comes with the debts.",
            "lost": "The border stays where it was.",
            "drawn": "More ash, as usual.",
        },
    ),
    Challenge(
        id="cartographer",
        challenger="The cartographer",
        text="She has mapped every war on this board, and all of them ended in her colour. No powder is rationed.",
        options={**_DIAGONAL, "walls": "cross"},
        preset="classic",
        seat=1,
        min_prestige=80,
        style="lines",
        remarks={
            "start": "I have already drawn the result.",
            "won": "A new edition will be needed.",
            "lost": "Just as it is on the map.",
            "drawn": "I shall leave that part blank.",
        },
    ),
)
