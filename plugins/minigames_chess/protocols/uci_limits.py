"""The arguments of UCI's `go`, and how much of the clock they leave for one move."""

import re
from collections.abc import Sequence
from math import inf
from typing import Any

from attrs import frozen

from minigames import allot_time

LAST_ITERATION_SHARE = 0.6
"""An iteration that began later than this share of the target time would overrun it."""
NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate")


@frozen(kw_only=True)
class Limits:
    """Times are in milliseconds."""

    wtime: int | None = None
    btime: int | None = None
    winc: int = 0
    binc: int = 0
    movestogo: int | None = None
    movetime: int | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    infinite: bool = False
    ponder: bool = False
    searchmoves: tuple[str, ...] = ()

    def seconds(self, white: bool, overhead: int) -> tuple[float, float]:
        """When to begin no deeper search, and when to stop."""
        enough = most = inf if self.movetime is None else self.movetime / 1000
        clock, increment = (self.wtime, self.winc) if white else (self.btime, self.binc)
        if clock is not None:
            target, limit = allot_time(
                clock / 1000, increment / 1000, moves_to_go=self.movestogo, overhead=overhead / 1000
            )
            enough, most = min(enough, LAST_ITERATION_SHARE * target), min(most, limit)
        return enough, most


def read_limits(words: Sequence[str]) -> tuple[Limits, list[str]]:
    """The limits, and what was wrong with them. A GUI waits for `bestmove` whatever it has sent."""
    words = [word.lower() for word in words]
    values: dict[str, Any] = {flag: flag in words for flag in ("infinite", "ponder")}
    complaints = []
    for name, value in zip(words, [*words[1:], ""], strict=False):
        if name in NUMBERS and (name, value) != ("movestogo", "0"):  # some GUIs send this for sudden death
            readable = re.fullmatch(r"-?[0-9]{1,15}", value)
            values[name] = max(int(value), 1) if readable else 1
            if not readable:
                complaints.append(f"{name} takes a whole number")
    if "searchmoves" in words:
        values["searchmoves"] = tuple(words[words.index("searchmoves") + 1 :])
    return Limits(**values), complaints
