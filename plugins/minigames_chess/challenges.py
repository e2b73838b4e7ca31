"""Who comes looking for a game of chess."""

from minigames import Challenge

CHALLENGES = (
    Challenge(
        id="park-bench",
        challenger="The park hustler",
        text="One of his rooks is a bottle cap, and he has not lost it since spring. "
        'He turns the board so that White faces you. "Sit. I can talk and win at the same time."',
    ),
    Challenge(
        id="night-train",
        challenger="The sleeper-car attendant",
        text="Nine hours to the border, and everyone else is asleep. She sets a pegged board on the "
        "tea trolley and holds out two fists. You pick the black pawn.",
        seat=1,
    ),
    Challenge(
        id="knight-odds",
        challenger="The coffee-house veteran",
        text="He looks you up and down, lifts his queen's knight off the board and stirs his cup with it. "
        '"At these odds the first move is mine."',
        options={"position": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"},
        seat=1,
    ),
    Challenge(
        id="shuffled-box",
        challenger="The second-hand bookseller",
        text="She has sold every opening manual in town, and read them first. She rolls a die for each piece "
        'and sets it where it falls. "There. Now neither of us knows anything."',
        preset="chess960",
    ),
    # These start from positions that take some knowledge, so they seek out players who have won before.
    Challenge(
        id="kings-gambit",
        challenger="The last romantic",
        text="She has pushed both pawns and taken one for you before you have your coat off. "
        '"The King\'s Gambit, accepted. You are a pawn up. Do try to enjoy it."',
        options={"position": "rnbqkbnr/pppp1ppp/8/8/4Pp2/5N2/PPPP2PP/RNBQKB1R b KQkq - 1 3"},
        seat=1,
        min_wins=2,
    ),
    Challenge(
        id="pawns-only",
        challenger="The schoolteacher",
        text='He sweeps every piece but the kings and pawns into the box. "Anyone can win with a queen. '
        'Show me that you can earn one."',
        options={"position": "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1"},
        min_wins=2,
    ),
    Challenge(
        id="cornered-bishops",
        challenger="The removal man",
        text="He unpacks your set in the order that it comes out of the crate, bishops first. "
        '"Everything is there. Nobody said where it had to go."',
        preset="chess960",
        options={"position": "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"},
        seat=1,
        min_wins=1,
    ),
)
