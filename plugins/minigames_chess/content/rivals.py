"""The rivals who offer a game of chess."""

from minigames import Challenge, PlayingStyle, lazy

STYLES = tuple(
    PlayingStyle(id=id, description=description, appeal=lazy(f"{__package__}.rival_styles:{id}"))
    for id, description in (
        ("attacking", "goes for your king"),
        ("solid", "keeps the king well guarded"),
        ("trading", "takes whatever can be traded"),
        ("pawns", "would rather push a pawn"),
    )
)

CHALLENGES = (
    Challenge(
        id="park-bench",
        challenger="The park hustler",
        text="One of his rooks is a bottle cap, and he has not lost it since spring. "
        'He turns the board so that White faces you. "Sit. I can talk and win at the same time."',
        style="attacking",
        remarks={
            "start": "Clock's running, friend. It's always running.",
            "won": "I let you have that one. Same time tomorrow?",
            "lost": "That'll be two dollars.",
            "drawn": "Call it even. I had a bus to catch.",
        },
    ),
    Challenge(
        id="night-train",
        challenger="The sleeper-car attendant",
        text="Nine hours to the border, and everyone else is asleep. She sets a pegged board on the "
        "tea trolley and holds out two fists. You pick the black pawn.",
        seat=1,
        style="solid",
        remarks={
            "start": "No hurry. We are not due until six.",
            "won": "Well played. Breakfast is on the railway.",
            "lost": "Tickets and resignations, please.",
            "drawn": "And here is the border, with nothing settled.",
        },
    ),
    Challenge(
        id="knight-odds",
        challenger="The coffee-house veteran",
        text="He looks you up and down, lifts his queen's knight off the board and stirs his cup with it. "
        '"At these odds the first move is mine."',
        options={"position": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"},
        seat=1,
        style="attacking",
        remarks={
            "start": "A knight is only in the way of a good attack.",
            "won": "Next time I shall keep my knight.",
            "lost": "Shall I take off a rook as well?",
            "drawn": "A knight up, and only a draw?",
        },
    ),
    Challenge(
        id="shuffled-box",
        challenger="The second-hand bookseller",
        text="She has sold every opening manual in town, and read them first. She rolls a die for each piece "
        'and sets it where it falls. "There. Now neither of us knows anything."',
        preset="chess960",
        min_prestige=4,
        style="trading",
        remarks={
            "start": "Chapter one, and nobody has read it.",
            "won": "I did not see that ending coming.",
            "lost": "You skipped a few pages there.",
            "drawn": "An open ending. I never liked those.",
        },
    ),
    # These start from positions that need some knowledge, so they challenge only players who have won before.
    Challenge(
        id="kings-gambit",
        challenger="The last romantic",
        text="She has pushed both pawns and taken one for you before you have your coat off. "
        '"The King\'s Gambit, accepted. You are a pawn up. Do try to enjoy it."',
        options={"position": "rnbqkbnr/pppp1ppp/8/8/4Pp2/5N2/PPPP2PP/RNBQKB1R b KQkq - 1 3"},
        seat=1,
        min_wins=2,
        style="attacking",
        remarks={
            "start": "Material is for accountants.",
            "won": "Refuted, but was it not beautiful?",
            "lost": "And you still have your pawn!",
            "drawn": "A draw? How very modern.",
        },
    ),
    Challenge(
        id="pawns-only",
        challenger="The schoolteacher",
        text='He sweeps every piece but the kings and pawns into the box. "Anyone can win with a queen. '
        'Show me that you can earn one."',
        options={"position": "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1"},
        min_wins=2,
        style="pawns",
        remarks={
            "start": "Count the moves before you push.",
            "won": "Full marks.",
            "lost": "See me after class, and bring your king.",
            "drawn": "Satisfactory. You can do better.",
        },
    ),
    Challenge(
        id="cornered-bishops",
        challenger="The removal man",
        text="He unpacks your set in the order that it comes out of the crate, bishops first. "
        '"Everything is there. Nobody said where it had to go."',
        preset="chess960",
        options={"position": "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"},
        seat=1,
        min_prestige=35,
        style="trading",
        remarks={
            "start": "The less on the board, the less to carry.",
            "won": "You can keep the crate.",
            "lost": "All packed. Sign here.",
            "drawn": "Half in the van and half out.",
        },
    ),
    Challenge(
        id="correspondent",
        challenger="The postal champion",
        text="Her last game took four years, and she has not forgotten a move of it. "
        '"I hear that you play quickly. How brave." She takes White.',
        seat=1,
        min_prestige=80,
        style="solid",
        remarks={
            "start": "Take as long as you like. I shall.",
            "won": "I shall be writing to my friends about you.",
            "lost": "Your mistake was on the ninth move.",
            "drawn": "Correct play on both sides.",
        },
    ),
)
