"""The ideas in a Gomoku puzzle, by the names that players give them."""

from collections.abc import Iterator, Sequence

from minigames import Theme, join_words

from .. import words
from ..bridge import name_of
from ..kernel.board import Position
from ..kernel.shapes import DOUBLE_FOUR, DOUBLE_THREE, FIVE, FOUR, FOUR_THREE, QUIET, THREE

_FORKS = {
    FOUR_THREE: (
        "four-three",
        "makes a four and an open three at once: the four must be blocked, and the three wins",
    ),
    DOUBLE_THREE: ("double three", "makes two open threes, and only one can be blocked"),
    DOUBLE_FOUR: ("double four", "makes two fours, and only one can be blocked"),
}


def themes(position: Position, line: Sequence[int]) -> Iterator[Theme]:
    """`line` is played on `position`. A line that begins with a mere block of a four has none."""
    side, names = position.side, [name_of(cell) for cell in line[::2]]
    made, blocks, forks = [], [], []
    for ply, cell in enumerate(line):
        if ply % 2 == 0:
            made.append(position.threat(side, cell))
            blocks.append(position.threat(1 - side, cell) == FIVE)
            if made[-1] in _FORKS and words.threat_at(position, side, cell) != words.OPEN_FOUR:
                name, effect = _FORKS[made[-1]]
                forks.append(Theme(name, f"{name_of(cell)} {effect}."))
        position.play(cell)
    if made[-1] != FIVE or len(made) < 3 or (blocks[0] and made[0] < FOUR):
        return
    # The last two moves only cash in: an open four, and five.
    attack = list(zip(names, made, strict=True))[:-2]
    if made[0] == QUIET:
        yield Theme(
            "quiet move", f"{names[0]} makes no three or four, but threatens a win that cannot be stopped."
        )
    elif len(attack) > 1 and min(made) >= FOUR:
        yield Theme(
            "win by fours",
            f"{join_words([name for name, _ in attack])} each make a four, so every reply is forced.",
        )
    elif len(attack) > 1:
        three = next((name for name, threat in attack if threat in (THREE, DOUBLE_THREE)), "")
        text = (
            f"Fours alone are not enough: the open three at {three} keeps the attack going." if three else ""
        )
        yield Theme("win by threats", text)
    yield from {theme.name: theme for theme in forks}.values()
    if counter := next(
        (
            name
            for name, block, threat in zip(names, blocks, made, strict=True)
            if block and QUIET < threat < FIVE
        ),
        "",
    ):
        yield Theme("counter-attack", f"{counter} blocks a four with a threat of its own.")
