"""Chess clocks: reading a time control, the time that a seat has left, and what happens when it runs out."""

import re

from ..errors import HostError, shorten
from ..storage.records import TimeControl
from .match import Match

_NUMBER = r"([0-9]{1,9}(?:[.,][0-9]{0,9})?|[.,][0-9]{1,9})"
_TIME_CONTROL = re.compile(rf"\s*{_NUMBER}(?:\s*/\s*([1-9][0-9]?))?\s*(?:[+|]\s*{_NUMBER}\s*)?")


def parse_time_control(text: str) -> TimeControl:
    """Minutes, and the seconds added for each move, such as `5+3`, `10`, `0.5+0` or `1/2+0.1`."""
    match = _TIME_CONTROL.fullmatch(text)
    if not match:
        raise HostError(
            f"'{shorten(text)}' is not a clock: give the minutes and the seconds added for each move, as in 5+3"
        )
    minutes, divisor, increment = (float((part or "0").replace(",", ".")) for part in match.groups())
    try:
        return TimeControl(seconds=round(60 * minutes / (divisor or 1), 3), increment=increment)
    except ValueError as error:
        raise HostError(str(error)) from None


def time_left(match: Match, seat: int, now: float) -> float:
    """The seconds on a seat's clock, in a game that has a time control."""
    used = match.stopwatch.reading(now) if match.position.turn == seat else 0
    return max(0.0, match.clocks[-1][seat] - used)


def call_flag(match: Match) -> None:
    """End the game because the seat to move has run out of time."""
    seat = match.mover()
    with match.installed.plugin.guard("its rules"):
        drawn = match.rules.draws_on_time(match.position.state, seat)
    if drawn:
        match.draw(f"{match.mover_name()} ran out of time, but could not have been beaten", "time")
    else:
        match.forfeit(seat, "ran out of time", "time")
