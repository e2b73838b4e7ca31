"""What every run of the command needs around it: signals, the streams' encodings and the log."""

import errno
import io
import locale
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from .config.log_file import start_log
from .errors import Terminated, exit_status
from .plugins import watchdog

OUTPUT_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EPIPE)
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


def terminate(number: int, _: object) -> None:
    """Only the first of these signals interrupts. When a client goes, its session gets both SIGHUP and SIGTERM."""
    for other in ENDING_SIGNALS:
        if signal.getsignal(other) is terminate:
            signal.signal(other, lambda *_: None)  # with SIG_IGN, Python would report one that is pending
    watchdog.interrupt(Terminated(number))


def install_signal_handlers() -> None:
    """Turn the signals that end a program into an exception, so that every `finally` runs.

    One that is ignored, as SIGHUP is under nohup, stays ignored.
    """
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, terminate)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: watchdog.interrupt(KeyboardInterrupt()))


def report_interrupt(interrupt: KeyboardInterrupt) -> int:
    """Name the plugin that was running, if one was. Returns the exit status."""
    for note in getattr(interrupt, "__notes__", ()):
        with suppress(OSError):  # the terminal may have gone
            print(note, file=sys.stderr, flush=True)
    return exit_status(interrupt)


def run(command: Callable[[], object]) -> None:
    install_signal_handlers()
    for stream in (sys.stdin, sys.stdout):
        if stream and hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    # In the C locale Python writes UTF-8, which such a terminal may not show.
    is_guessed = sys.platform != "win32" and "PYTHONIOENCODING" not in os.environ
    if is_guessed and isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.isatty():
        sys.stdout.reconfigure(encoding=locale.getencoding(), errors="replace")
    start_log()
    try:
        try:
            command()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.errno not in OUTPUT_ERRORS:
            raise
        # Python flushes once more as it ends, and that must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1 if error.errno == errno.EPIPE else f"Error: cannot write the output: {error.strerror}")
