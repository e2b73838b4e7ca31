"""The arguments of UCI's `go`, and how much of the clock they leave for one move."""

import re
from collections.abc import Sequence
from math import inf
from typing import Any

from attrs import frozen

MOVES_AHEAD = 30
"""How many moves the clock must last, where the GUI does not say."""
NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate")


@frozen(kw_only=True)
class Limits:
    """Times are in milliseconds."""

    wtime: int | None = None
    btime: int | None = None
    winc: int = 0
    binc: int = 0
    movestogo: int = MOVES_AHEAD
    movetime: int | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    infinite: bool = False
    ponder: bool = False
    searchmoves: tuple[str, ...] = ()

    def seconds(self, white: bool, overhead: int) -> tuple[float, float]:
        """When to begin no deeper search, and when to stop."""
        enough = most = inf if self.movetime is None else float(self.movetime)
        clock, increment = (self.wtime, self.winc) if white else (self.btime, self.binc)
        if clock is not None:
            moves = min(self.movestogo, MOVES_AHEAD)
            # Every move to come will lose `overhead` on its way, and this one may never take all that is left.
            share = max(clock / moves + 0.8 * increment - overhead / 2, clock / (4 * MOVES_AHEAD))
            most = min(most, 2.5 * share, 0.7 * (clock - overhead))
            enough = min(enough, 0.6 * share)
        return enough / 1000, most / 1000


def read_limits(words: Sequence[str]) -> tuple[Limits, list[str]]:
    """The limits, and what was wrong with them. A GUI waits for `bestmove` whatever it has sent."""
    words = [word.lower() for word in words]
    values: dict[str, Any] = {flag: flag in words for flag in ("infinite", "ponder")}
    complaints = []
    for name, value in zip(words, [*words[1:], ""], strict=False):
        if name in NUMBERS and (name, value) != ("movestogo", "0"):  # some GUIs say sudden death so
            readable = re.fullmatch(r"-?[0-9]{1,15}", value)
            values[name] = max(int(value), 1) if readable else 1
            if not readable:
                complaints.append(f"{name} takes a whole number")
    if "searchmoves" in words:
        values["searchmoves"] = tuple(words[words.index("searchmoves") + 1 :])
    return Limits(**values), complaints
