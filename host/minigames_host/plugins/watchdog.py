"""Keeps track of the plugin code that is running, so that a call that never returns can be interrupted."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import exit_status, printable

FIRST_CHECK = 0.5
"""The seconds for which a call may run before the first check."""
CHECK_INTERVAL = 0.1
UNWINDING_TIME = 1.0
"""A plugin that is still running this many seconds after it was interrupted has swallowed the interrupt."""


class _Watcher(NamedTuple):
    check: Callable[[], None]
    report: Callable[[str], None]


_calls: list[tuple[str, float]] = []
"""Each with the time at which it began."""
_watcher: _Watcher | None = None
_interrupt: KeyboardInterrupt | None = None
_deferred: list[KeyboardInterrupt] | None = None
"""The interrupts that wait for an `uninterrupted` block to end. None outside such a block."""


def in_plugin() -> bool:
    return bool(_calls)


def interruption_note() -> str:
    """Names the plugin that is running. Call it only while one is."""
    return printable(f"Interrupted while {_calls[-1][0]}.")


def call_is_slow() -> bool:
    """Call it only while a plugin is running."""
    return time.monotonic() - _calls[-1][1] >= FIRST_CHECK


def call_began(description: str) -> None:
    if _watcher and not _calls:
        signal.setitimer(signal.ITIMER_REAL, FIRST_CHECK, CHECK_INTERVAL)
    _calls.append((description, time.monotonic()))


def call_ended() -> None:
    global _interrupt
    _calls.pop()
    if not _calls and (_watcher or _interrupt):
        signal.setitimer(signal.ITIMER_REAL, 0)
        pending, _interrupt = _interrupt, None
        if pending:  # the plugin may have caught it and returned
            raise pending


def interrupt(error: KeyboardInterrupt) -> None:
    """Raise `error` from a signal handler. If a plugin catches it and runs on, the process ends regardless."""
    global _interrupt
    if _deferred is not None and not (_calls and call_is_slow()):
        _deferred.append(error)
        return
    if _calls and not _interrupt and hasattr(signal, "setitimer"):
        _interrupt = error
        signal.signal(signal.SIGALRM, _on_alarm)
        signal.setitimer(signal.ITIMER_REAL, UNWINDING_TIME)
    raise error


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For keeping the player's work as the program ends. An interrupt waits for the block, unless a plugin is stuck."""
    global _deferred
    deferred = _deferred = list[KeyboardInterrupt]()
    try:
        yield
    finally:
        _deferred = None
    if deferred:
        raise deferred[0]


@contextmanager
def watching(check: Callable[[], None], report: Callable[[str], None]) -> Iterator[None]:
    """Call `check` at intervals from inside any slow call to a plugin. It may call `interrupt`.

    `report` shows a last message if the process has to end on the spot. This needs the main thread and SIGALRM,
    and does nothing if the program already has a use for that signal.
    """
    global _watcher
    if signal.getsignal(signal.SIGALRM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGALRM, _on_alarm)
    _watcher = _Watcher(check, report)
    try:
        yield
    finally:
        _watcher = None
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)


def _on_alarm(*_: object) -> None:
    if _calls and _interrupt:
        message = f"{interruption_note()}\n"
        if _watcher:
            _watcher.report(message)
        else:
            os.write(2, message.encode(errors="replace"))
        os._exit(exit_status(_interrupt))
    if _calls and _watcher:
        _watcher.check()
