"""The options of Nine Men's Morris."""

from typing import Literal

from attrs import frozen

from minigames import option

from .variants import VARIANTS

LONGEST_GAME = 20_000
"""The most half-moves in a game that is read from a file."""


@frozen(kw_only=True)
class Options:
    variant: Literal["nine", "lasker", "twelve"] = option(
        "nine",
        "Nine men; ten that may slide before all are placed; or twelve, with diagonals.",
        in_form=False,
        labels={variant.id: variant.title for variant in VARIANTS.values()},
    )
    flying: bool = option(True, "A side with three men left may move to any empty point.")
    position: str = option(
        "", "Where to start: rows, mover, men in hand, as W../.../.../....../.../.B./... w 8 8"
    )
    play_on: int = option(
        0,
        "Half-moves in which a draw by repetition or fifty moves is passed over.",
        between=(0, LONGEST_GAME),
        in_form=False,
    )
