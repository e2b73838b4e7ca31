"""The rivals who offer a game of Morris."""

from minigames import Challenge, PlayingStyle, lazy

STYLES = tuple(
    PlayingStyle(id=id, description=description, appeal=lazy(f"{__package__}.rival_styles:{id}"))
    for id, description in (
        ("mills", "goes straight for mills"),
        ("blocking", "hems your men in"),
        ("roaming", "keeps room to move"),
    )
)

CHALLENGES = (
    Challenge(
        id="miller",
        challenger="The Miller",
        text='He draws three squares in the flour on his table. "Mills are my trade. You may begin."',
        style="mills",
        remarks={
            "start": "Everything that comes here gets ground.",
            "won": "You would make a fair miller.",
            "lost": "Fine flour, that was.",
            "drawn": "No wind today.",
        },
    ),
    Challenge(
        id="stonemason",
        challenger="The Stonemason",
        text="She has cut a board into the cloister bench, and has already picked up the white pebbles.",
        seat=1,
        style="blocking",
        remarks={
            "start": "A good wall needs no gate.",
            "won": "You found the loose stone.",
            "lost": "Solid work, if I say so myself.",
            "drawn": "Level, and I have checked.",
        },
    ),
    Challenge(
        id="shepherd",
        challenger="The Shepherd",
        text='His board is dug out of the turf. "No flying here. Sheep walk, down to the last three."',
        options={"flying": False},
        style="blocking",
        remarks={
            "start": "Into the corner with you, gently now.",
            "won": "They have all got out again.",
            "lost": "Penned, and home by dark.",
            "drawn": "We have walked round this field long enough.",
        },
    ),
    Challenge(
        id="ferryman",
        challenger="The Carter",
        text='His horse will not wait, so he has set out all the men. "Straight to the sliding. Your move."',
        options={"position": "B.B/BWW/W.B/W.BB.W/.WW/WBB/W.B w 0 0"},
        min_wins=1,
        style="roaming",
        remarks={
            "start": "Keep moving, or the wheels sink in.",
            "won": "Climb up. You ride for nothing.",
            "lost": "Delivered, and on time.",
            "drawn": "Back and forth, as ever.",
        },
    ),
    Challenge(
        id="professor",
        challenger="The Professor",
        text='She counts out ten men each. "Lasker\'s rules. Slide whenever you like, and keep a few in hand."',
        preset="lasker",
        min_prestige=10,
        style="roaming",
        remarks={
            "start": "Flexibility is the whole of the theory.",
            "won": "I must revise my second chapter.",
            "lost": "The proof is left to the reader.",
            "drawn": "As the theory predicts.",
        },
    ),
    Challenge(
        id="carpenter",
        challenger="The Carpenter",
        text='He has scored a diagonal into each corner of his board. "Twelve men each, and the corners count."',
        preset="twelve",
        min_prestige=20,
        style="mills",
        remarks={
            "start": "More joints, more ways to fit them.",
            "won": "Not a gap in it. Well made.",
            "lost": "You should have measured twice.",
            "drawn": "It all fits, and nothing moves.",
        },
    ),
    Challenge(
        id="lock-keeper",
        challenger="The Lock-Keeper",
        text='"Place or slide, as you please," she says, "but nothing flies on my canal." She takes White.',
        preset="lasker",
        options={"flying": False},
        seat=1,
        min_prestige=55,
        style="blocking",
        remarks={
            "start": "One gate shuts before the next one opens.",
            "won": "The gates are open. On you go.",
            "lost": "You will be moored here tonight.",
            "drawn": "The same level on both sides.",
        },
    ),
)
