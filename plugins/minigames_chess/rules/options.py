"""Chess's options."""

from typing import Literal

from attrs import frozen

from minigames import option

LONGEST_GAME = 20_000
"""In half-moves. The fifty-move rule allows no game this long."""


@frozen(kw_only=True)
class Options:
    variant: Literal["standard", "chess960"] = option(
        "standard", "Chess960 shuffles the pieces behind the pawns.", in_form=False
    )
    position: str = option(
        "", "The starting position as a FEN, or in Chess960 its number, if not the usual one."
    )
    play_on: int = option(
        0,
        "Half-moves before repetition, fifty moves or too little material can end the game.",
        between=(0, LONGEST_GAME),
        in_form=False,
    )
