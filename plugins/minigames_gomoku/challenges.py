"""Who comes looking for a game of Gomoku."""

from minigames import Challenge

CHALLENGES = (
    Challenge(
        id="ferry",
        challenger="The ferry keeper",
        text="The river is too high to cross. She chalks a grid on the jetty and tips out a jar of pebbles. "
        '"Five in a row, and you ride free. You start."',
    ),
    Challenge(
        id="exercise-book",
        challenger="The back row",
        text="A page of squared paper lands on your desk, torn down to eleven lines by eleven. "
        'In the margin: "Before the bell. Mind the edges."',
        options={"size": 11},
    ),
    Challenge(
        id="surveyor",
        challenger="The surveyor",
        text='"Five stakes make a boundary. Six make a mistake." He checks every line with a tape, '
        "and only a row of exactly five will do.",
        options={"rule": "exact"},
    ),
    Challenge(
        id="stone-cutter",
        challenger="The stone cutter",
        text='"One of us cuts the cake, and the other picks a slice." She sets out three stones, '
        "and waits to hear which colour you want.",
        preset="swap2",
        seat=1,
        min_wins=1,
    ),
    Challenge(
        id="renju-teacher",
        challenger="The Renju teacher",
        text='He slides the black stones over to you. "You start, so you play with one hand tied. '
        'Keep off the crosses, if I let you."',
        preset="renju",
        min_wins=1,
    ),
    Challenge(
        id="club-champion",
        challenger="The club champion",
        text='"Renju, and you set up the opening. Make it a fair one, because I choose the colour."',
        preset="renju-swap2",
        min_wins=3,
    ),
    # These take the first move, which is a real advantage, so they seek out players who have won before.
    Challenge(
        id="tea-house",
        challenger="The tea-house regular",
        text='She has borrowed the Go board, all nineteen lines of it. "I hear you win when you move first," '
        "she says, and moves first.",
        options={"size": 19},
        seat=1,
        min_wins=3,
    ),
    Challenge(
        id="night-watch",
        challenger="The lighthouse keeper",
        text="Forty winters, one opponent a year, and a board ruled on the lamp-room floor. "
        "He opens, as he always has. Exactly five wins.",
        options={"size": 20, "rule": "exact"},
        seat=1,
        min_wins=3,
    ),
)
