"""Each classic's lessons and rival."""

from typing import Any

from minigames import Challenge


def lesson(
    id: str, title: str, text: str, moves: str, solutions: str, explanation: str, **options: Any
) -> Challenge:
    """`moves` lead to the position, with spaces between. Commas separate the lines of `solutions`."""
    return Challenge(
        id=id,
        series="lessons",
        challenger=title,
        text=text,
        options=options,
        moves=moves.split(),
        solutions=[line.split() for line in solutions.split(",")],
        explanation=explanation,
    )
