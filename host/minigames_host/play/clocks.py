"""Reading a time control."""

import re

from ..errors import HostError, shorten
from ..storage.records import DAY, TimeControl

_NUMBER = r"([0-9]{1,9}(?:[.,][0-9]{0,9})?|[.,][0-9]{1,9})"
_TIME_CONTROL = re.compile(rf"\s*{_NUMBER}(?:\s*/\s*([1-9][0-9]?))?\s*(?:[+|]\s*{_NUMBER}\s*)?")
_DAYS = re.compile(rf"\s*{_NUMBER}\s*d(?:ays?)?\s*", re.IGNORECASE)


def parse_time_control(text: str) -> TimeControl:
    """Minutes, and the seconds added for each move, such as `5+3`, `10`, `0.5+0` or `1/2+0.1`.

    Or the days for each move of a slow game, such as `3d`.
    """
    match = _TIME_CONTROL.fullmatch(text) or _DAYS.fullmatch(text)
    if not match:
        raise HostError(
            f"'{shorten(text)}' is not a clock: give the minutes and the seconds added for each move, as in 5+3, "
            "or the days for each move, as in 3d"
        )
    numbers = [float((part or "0").replace(",", ".")) for part in match.groups()]
    try:
        if match.re is _DAYS:
            return TimeControl(seconds=round(DAY * numbers[0], 3), per_move=True)
        minutes, divisor, increment = numbers
        return TimeControl(seconds=round(60 * minutes / (divisor or 1), 3), increment=increment)
    except ValueError as error:
        raise HostError(str(error)) from None
