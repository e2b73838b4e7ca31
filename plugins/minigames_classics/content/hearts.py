"""Hearts' lessons and rival."""

from minigames import Challenge, lesson

CHALLENGES = (
    lesson(
        "lead",
        "The first lead",
        "The holder of the two of clubs leads it to the first trick. That is you: play it.",
        ["2C"],
        "Everyone must follow with a club if they can. The highest club takes the trick, and leads next.",
        passing=False,
    ),
    lesson(
        "first-trick",
        "A safe trick",
        "No points may go on the first trick, so it is safe to take. Get rid of your highest club.",
        ["AC"],
        "High cards take tricks, and later tricks hold points. Play them while it costs nothing.",
        moves="2C, 9C, QC",
        passing=False,
    ),
    lesson(
        "duck",
        "Duck under a king",
        "East has led the king of spades. Follow suit with the card that you most want to lose.",
        ["QS"],
        "The queen of spades is 13 points to whoever takes the trick, and it cannot beat the king.",
        moves="2C, 9C, QC, JC, KS",
        passing=False,
    ),
    lesson(
        "discard",
        "Discard",
        "You have no diamonds left, so you may play any card. Give away as many points as you can.",
        ["QS"],
        "A card of another suit never takes the trick. That is why it pays to run out of a suit early.",
        moves="2C, 9C, QC, JC, AD, JD, QD, KD, 5D, 2D, 4D, 9D, 7D, 3D",
        passing=False,
    ),
    lesson(
        "pass",
        "Pass three cards",
        "Your queen of spades has only one other spade to hide behind. Pass her, with your two highest clubs.",
        ["KC AC QS"],
        "With three or more low spades beside her, you could keep the queen and choose who gets her.",
    ),
    Challenge(
        id="dowager",
        challenger="The Dowager",
        text='She has two friends with her, and one empty chair. "One deal, dear. Mind the queen."',
        preset="deal",
        remarks={
            "start": "I never count cards. I merely remember them.",
            "won": "Not a mark on you. How very tiresome.",
            "lost": "You do collect things, don't you?",
        },
    ),
)
