"""Gomoku's options."""

from typing import Literal

from attrs import frozen

from minigames import option

RENJU_SIZE = 15

Rule = Literal["freestyle", "exact", "renju"]
"""The rules by their own names. `standard` is another spelling of `exact`."""


@frozen(kw_only=True)
class Options:
    size: int = option(15, "Points along each side of the board.", between=(5, 20))
    rule: Literal["freestyle", "exact", "standard", "renju"] = option(
        "freestyle",
        "Under exact, or standard, six in a row is no win. Renju forbids Black some moves.",
    )
    opening: Literal["free", "swap2"] = option(
        "free", "Under Swap2, one player places three stones and the other chooses a colour."
    )

    def __attrs_post_init__(self) -> None:
        if self.rule == "standard":
            object.__setattr__(self, "rule", "exact")
