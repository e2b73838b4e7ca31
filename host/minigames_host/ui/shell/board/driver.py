"""Drives a controller from the shell's event loop, and redraws when its spinner or clocks would look different."""

import asyncio

from ....play.controller import Controller
from ...text.clocks import clock_texts, is_low, seconds_until_text_changes
from ..app import Shell
from ..widgets.pending_decision import SPINNER_INTERVAL, spinner

SLACK = 0.002
"""Added to each wait, so that the moment waited for has certainly passed."""


class ControllerDriver:
    def __init__(self, shell: Shell, controller: Controller) -> None:
        self._shell, self._controller = shell, controller
        self._timer: asyncio.TimerHandle | None = None
        self._shown: object = None
        controller.wake = lambda: shell.from_thread(self.poll)

    def poll(self) -> None:
        controller = self._controller
        try:
            controller.poll()
        finally:
            self.schedule()
        match = controller.match
        self._shell.alerts.set_low_on_time(
            not match.outcome and any(is_low(controller, seat) for seat in match.own_seats)
        )
        shown = (controller.searching and spinner(self._shell), clock_texts(controller), controller.pause)
        if shown != self._shown:
            self._shown = shown
            self._shell.redraw()

    def schedule(self) -> None:
        """Call this after anything that may have changed when the controller is next due."""
        controller, match = self._controller, self._controller.match
        if self._timer:
            self._timer.cancel()
        waits = [controller.seconds_until_due(), SPINNER_INTERVAL if controller.searching else None]
        if match.stopwatch.started is not None and (left := controller.time_left(match.mover())):
            waits.append(seconds_until_text_changes(left))
        known = [wait for wait in waits if wait is not None]
        if known and not controller.suspended:
            self._timer = self._shell.later(min(known) + SLACK, self.poll, redraw=False)
