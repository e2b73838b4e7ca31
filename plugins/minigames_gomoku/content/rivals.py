"""The rivals who offer a game of Gomoku."""

from minigames import Challenge, PlayingStyle, lazy

STYLES = tuple(
    PlayingStyle(id=id, description=description, appeal=lazy(f"{__package__}.rival_styles:{id}"))
    for id, description in (
        ("building", "builds threats before blocking yours"),
        ("blocking", "smothers your lines early"),
        ("slanting", "is fond of diagonals"),
    )
)

CHALLENGES = (
    Challenge(
        id="ferry",
        challenger="The ferry keeper",
        text="The river is too high to cross. She chalks a grid on the jetty and tips out a jar of pebbles. "
        '"Five in a row, and you ride free. You start."',
        style="blocking",
        remarks={
            "start": "Mind the gap between the planks.",
            "won": "A fare is a fare. Step aboard.",
            "lost": "The river will be down by Thursday.",
            "drawn": "We have run out of pebbles.",
        },
    ),
    Challenge(
        id="exercise-book",
        challenger="The back row",
        text="A page of squared paper lands on your desk, torn down to eleven lines by eleven. "
        'In the margin: "Before the bell. Mind the edges."',
        options={"size": 11},
        style="building",
        remarks={
            "start": "Quick, she's turned to the board.",
            "won": "Best of three at break?",
            "lost": "Five! And there's the bell.",
            "drawn": "We've used up the whole page.",
        },
    ),
    Challenge(
        id="surveyor",
        challenger="The surveyor",
        text='"Five stakes make a boundary. Six make a mistake." He checks every line with a tape, '
        "and only a row of exactly five will do.",
        options={"rule": "exact"},
        style="slanting",
        remarks={
            "start": "The shortest way is often the diagonal.",
            "won": "Measured, and found correct.",
            "lost": "You were one stake out.",
            "drawn": "The boundary remains in dispute.",
        },
    ),
    Challenge(
        id="stone-cutter",
        challenger="The stone cutter",
        text='"One of us cuts the cake, and the other picks a slice." She sets out three stones, '
        "and waits to hear which colour you want.",
        preset="swap2",
        seat=1,
        min_prestige=4,
        style="blocking",
        remarks={
            "start": "Look at the stone before you strike it.",
            "won": "You picked the better half.",
            "lost": "I cut it evenly. You chose.",
            "drawn": "A clean split.",
        },
    ),
    Challenge(
        id="renju-teacher",
        challenger="The Renju teacher",
        text='He slides the black stones over to you. "You start, so you play with one hand tied. '
        'Keep off the crosses, if I let you."',
        preset="renju",
        min_prestige=10,
        style="blocking",
        remarks={
            "start": "Patience. A four and a three is all that you need.",
            "won": "I have nothing to correct.",
            "lost": "Every cross is a place that I can drive you to.",
            "drawn": "A full board is a lesson too.",
        },
    ),
    Challenge(
        id="club-champion",
        challenger="The club champion",
        text='"Renju, and you set up the opening. Make it a fair one, because I choose the colour."',
        preset="renju-swap2",
        min_prestige=35,
        style="building",
        remarks={
            "start": "My name is on the cup six times.",
            "won": "The engraver will need your spelling.",
            "lost": "Seven.",
            "drawn": "We shall have to share the cup.",
        },
    ),
    # These take the first move, which is a real advantage, so they challenge only players who have won before.
    Challenge(
        id="tea-house",
        challenger="The tea-house regular",
        text='She has borrowed the Go board, all nineteen lines of it. "I hear you win when you move first," '
        "she says, and moves first.",
        options={"size": 19},
        seat=1,
        min_wins=3,
        style="slanting",
        remarks={
            "start": "Let it brew. The board is wide.",
            "won": "So it is true. The pot is on me.",
            "lost": "Your tea has gone cold.",
            "drawn": "Another pot, I think.",
        },
    ),
    Challenge(
        id="night-watch",
        challenger="The lighthouse keeper",
        text="Forty winters, one opponent a year, and a board ruled on the lamp-room floor. "
        "He opens, as he always has. Exactly five wins.",
        options={"size": 20, "rule": "exact"},
        seat=1,
        min_wins=3,
        style="building",
        remarks={
            "start": "I have had all winter to think about this.",
            "won": "I shall put that in the log.",
            "lost": "Come back next year.",
            "drawn": "Fog. It happens.",
        },
    ),
    Challenge(
        id="calligrapher",
        challenger="The calligrapher",
        text="He rules the board himself, all nineteen lines, without lifting the brush. "
        '"Exactly five strokes. Set out three stones, and I shall choose."',
        preset="swap2",
        options={"size": 19},
        min_prestige=55,
        style="slanting",
        remarks={
            "start": "The empty points matter most.",
            "won": "Not one stroke too many.",
            "lost": "Your hand was hurried.",
            "drawn": "The page is full.",
        },
    ),
)
