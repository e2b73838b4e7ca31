"""Clocks as text."""

from ...play.controller import Controller
from ...storage.records import DAY, TimeControl

TENTHS_BELOW = 10


def clock_text(seconds: float) -> str:
    """Such as `2d 23h`, `1:02:03`, `4:59` or `0:09.4`. It rounds down, so it never shows time that is not there."""
    if seconds < TENTHS_BELOW:
        return f"0:{int(seconds * 10) / 10:04.1f}"
    if seconds >= DAY:
        return f"{seconds // DAY:.0f}d {seconds % DAY // 3600:.0f}h"
    minutes, whole = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{whole:02}" if hours else f"{minutes}:{whole:02}"


def seconds_until_text_changes(seconds: float) -> float:
    return seconds % (0.1 if seconds < TENTHS_BELOW else 1 if seconds < DAY else 3600)


def low_time(control: TimeControl) -> float:
    """The seconds below which a player is warned: a tenth of the starting time, but from 10 to 60."""
    return min(max(control.seconds / 10, TENTHS_BELOW), 60)


def is_low(controller: Controller, seat: int) -> bool:
    control, left = controller.match.header.clock, controller.time_left(seat)
    return control is not None and left is not None and left < low_time(control)


def seconds_until_low(controller: Controller) -> float | None:
    """When to warn the mover. None unless their clock is running."""
    match = controller.match
    control, left = match.header.clock, controller.time_left(match.mover())
    if control is None or left is None or match.stopwatch.started is None:
        return None
    return max(0.01, left - low_time(control))


def clock_texts(controller: Controller) -> list[str]:
    """Each seat's clock. Empty in a game without one."""
    times = map(controller.time_left, range(len(controller.match.rules.seats)))
    return [clock_text(seconds) for seconds in times if seconds is not None]


def clocks_line(controller: Controller, width: int | None = None) -> str:
    """Each seat's name and clock. Where the line is longer than `width`, initials stand for the names."""
    clocks = list(zip(controller.match.rules.seats, clock_texts(controller), strict=False))
    line = "  ".join(f"{name} {text}" for name, text in clocks)
    if width is None or len(line) <= width:
        return line
    return "  ".join(f"{name[:1]} {text}" for name, text in clocks)
