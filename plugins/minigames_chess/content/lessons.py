"""Chess's lessons, from how the pieces move to the fork and the pin."""

from minigames import lesson

LESSONS = (
    lesson(
        "lines",
        "Rooks and bishops",
        "The rook on a1 moves in straight lines, and the bishop on c1 along diagonals. Take a pawn with each: "
        "press Enter on the piece, and then on the pawn.",
        ["Rxa6, Kf7, Bxg5", "Bxg5, Kf7, Rxa6"],
        "The queen moves in both ways. None of the three can jump over a piece.",
        position="6k1/8/p7/6p1/8/8/8/R1B1K3 w - - 0 1",
    ),
    lesson(
        "knight",
        "The knight",
        "The knight on g1 jumps two squares one way and one square sideways. Take the pawn in two jumps.",
        ["Nf3, Kb7, Nxe5"],
        "A knight is the only piece that jumps over others.",
        position="k7/8/8/4p3/8/8/P7/4K1N1 w - - 0 1",
    ),
    lesson(
        "pawn",
        "Pawns",
        "A pawn steps straight ahead, but captures diagonally. Take the knight, and then step to the far side "
        "and become a queen.",
        ["dxc7, d5, c8=Q"],
        "On its first move a pawn may go two squares, as Black's just did.",
        position="8/2np2k1/3P4/8/8/8/8/4K3 w - - 0 1",
    ),
    lesson(
        "check",
        "Check",
        "Your king, which moves one square in any direction, is attacked by the bishop. You must end a check at "
        "once: step away, block or capture. Here, capture.",
        ["axb4"],
        "No move may leave your own king attacked.",
        position="4k3/8/8/8/1b6/P7/8/4K3 w - - 0 1",
    ),
    lesson(
        "castling",
        "Castling",
        "If the king and a rook have not moved and nothing is between them, they can castle. "
        "Move the king two squares towards the rook on h1.",
        ["O-O"],
        "The king is safer in the corner, and the rook comes into play. You may not castle out of check or through it.",
        position="r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4",
    ),
    lesson(
        "mate",
        "Checkmate",
        "You win by giving a check that cannot be escaped. Black's king is shut in by its own pawns. Win in one move.",
        ["Rd8"],
        "That is the back-rank mate. If a side has no move and is not in check, the game is drawn.",
        position="6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1",
    ),
    lesson(
        "fork",
        "The fork",
        "Attack the king and the rook at once with your knight, and then take the rook.",
        ["Nc7, Kd7, Nxa8"],
        "Count a pawn as 1, a knight or a bishop as 3, a rook as 5 and the queen as 9.",
        position="r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1",
    ),
    lesson(
        "pin",
        "The pin",
        "Black's queen and king stand on one file. Put your rook on it, where your king guards it, and win the queen.",
        ["Re1, Qxe1, Kxe1"],
        "The queen could not leave the file, since that would have exposed her king.",
        position="4k3/pp3ppp/8/4q3/8/8/PP3PPP/R4K2 w - - 0 1",
    ),
)
