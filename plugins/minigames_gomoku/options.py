"""Gomoku's options."""

from typing import Literal

from attrs import frozen

from minigames import option


@frozen(kw_only=True)
class Options:
    size: int = option(15, "Points along each side of the board.", between=(5, 20))
    rule: Literal["freestyle", "exact"] = option("freestyle", "Under exact, six in a row is no win.")
