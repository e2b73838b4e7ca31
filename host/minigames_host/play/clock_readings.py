"""The clocks through a game: as they ran here, or as a file's comments give them."""

import re

from .match import Match

_READING = re.compile(r"\[%clk\s+(?:(\d{1,4}):)?(\d{1,4}):(\d\d?(?:\.\d{1,3})?)\s*\]")
_FIRST_PERIOD = re.compile(r"(?:\d{1,3}/|\*)?(\d{1,7})(?:\Z|[+:])", re.ASCII)


def clock_readings(match: Match) -> list[tuple[float | None, ...]]:
    """Each seat's seconds after each number of plies, or None before its first reading. Empty if there are none."""
    if match.clocks:
        return list(match.clocks)
    readings = {
        note.ply: 3600 * int(found[1] or 0) + 60 * int(found[2]) + float(found[3])
        for note in match.header.annotations
        if note.ply and (found := _READING.search(" ".join(note.comments)))
    }
    if not readings:
        return []
    control = _FIRST_PERIOD.match(match.header.tags.get("TimeControl", "").strip())
    clocks: list[float | None] = [float(control[1]) if control else None] * len(match.rules.seats)
    all_clocks = [tuple(clocks)]
    for ply in range(len(match.moves)):
        clocks[match.mover(ply)] = readings.get(ply + 1, clocks[match.mover(ply)])
        all_clocks.append(tuple(clocks))
    return all_clocks
