"""Dates as files write them."""

import datetime
import re

_DATE = re.compile(r"([0-9]{4})(?:[-./]?([0-9]{1,2})(?:[-./]?([0-9]{1,2}))?)?(?![0-9])")


def iso_date(text: str) -> str:
    """As much of a date as can be told for certain, which needs the year first."""
    match = _DATE.match(text.strip())
    parts = [int(part) for part in match.groups() if part] if match else []
    while parts:
        try:
            return datetime.date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
        except ValueError:
            parts.pop()
    return ""
