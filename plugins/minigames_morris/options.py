"""The options of Nine Men's Morris."""

from attrs import frozen

from minigames import option


@frozen(kw_only=True)
class Options:
    flying: bool = option(True, "A side with three men left may move to any empty point.")
    position: str = option(
        "", "Where to start: rows, mover, men in hand, as W../.../.../....../.../.B./... w 8 8"
    )
