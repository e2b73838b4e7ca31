"""Signals while the terminal is raw, and Ctrl-C while a plugin is stuck. Each leaves the terminal as it was found."""

import io
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output.vt100 import Vt100_Output

from ....errors import Terminated
from ....plugins import watchdog
from ....process import ENDING_SIGNALS, terminate
from .surface import Program

QUIT_KEYS = (Keys.ControlC, Keys.ControlQ, Keys.ControlD, Keys.SIGINT)


class SignalHandlers:
    """For POSIX systems, on the main thread."""

    def __init__(self, app: Application[None], descriptor: int, program: Program) -> None:
        import termios

        self._app, self._descriptor, self._program = app, descriptor, program
        self._original_modes = termios.tcgetattr(descriptor)
        self._stop_wanted = False

    @contextmanager
    def installed(self) -> Iterator[None]:
        handlers = {signal.SIGINT: self._on_interrupt, signal.SIGTSTP: self._on_stop}
        # An embedding program may leave these to their default action, which would skip every `finally`.
        handlers |= {one: terminate for one in ENDING_SIGNALS if signal.getsignal(one) == signal.SIG_DFL}
        previous = {
            number: signal.signal(number, handler)
            for number, handler in handlers.items()
            if signal.getsignal(number) != signal.SIG_IGN
        }
        received = None
        try:
            with watchdog.watching(self._check_stuck_plugin, self._report_and_restore):
                yield
        except Terminated as terminated:
            received = terminated.signal
            raise
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)
            if received in previous:
                signal.raise_signal(received)

    def _on_interrupt(self, number: int, _: object) -> None:
        self._queue_keys([KeyPress(Keys.SIGINT)])

    def _on_stop(self, number: int, _: object) -> None:
        self._stop_wanted = True
        if self._app.loop:
            self._app.loop.call_soon_threadsafe(self._stop_with_notice)

    def _check_stuck_plugin(self) -> None:
        """The event loop cannot run, and a raw terminal sends Ctrl-C as a byte, so read the keys from here."""
        self._queue_keys(self._app.input.read_keys())
        if any(press.key in QUIT_KEYS for press in self._app.key_processor.input_queue):
            watchdog.interrupt(KeyboardInterrupt())
        self._stop()

    def _queue_keys(self, keys: list[KeyPress]) -> None:
        if keys and self._app.loop:
            self._app.key_processor.feed_multiple(keys)
            self._app.loop.call_soon_threadsafe(
                self._app.key_processor.process_keys, context=self._app.context
            )

    def _stop_with_notice(self) -> None:
        if self._stop_wanted:
            self._program.suspended(True)
            self._stop()
            self._program.suspended(False)

    def _stop(self) -> None:
        """If a stop is wanted, give the terminal back, stop until continued, and then take it again."""
        import termios

        if not self._stop_wanted:
            return
        self._stop_wanted, raw_modes = False, termios.tcgetattr(self._descriptor)
        self._restore_terminal()
        signal.raise_signal(signal.SIGSTOP)
        with suppress(termios.error):
            termios.tcsetattr(self._descriptor, termios.TCSANOW, raw_modes)
        if self._app.loop:
            self._app.loop.call_soon_threadsafe(self._repaint, context=self._app.context)

    def _repaint(self) -> None:
        self._app.renderer.reset()
        self._app.invalidate()

    def _report_and_restore(self, message: str) -> None:
        self._restore_terminal()
        with suppress(OSError):
            os.write(self._descriptor, message.encode(errors="replace"))

    def _restore_terminal(self) -> None:
        """This may interrupt the renderer, so it uses none of the renderer's objects."""
        import termios

        sequences = io.StringIO()
        output = Vt100_Output(sequences, self._app.output.get_size)
        output.disable_mouse_support()
        output.disable_bracketed_paste()
        output.reset_attributes()
        output.enable_autowrap()
        output.erase_screen()
        output.quit_alternate_screen()
        output.show_cursor()
        output.flush()
        with suppress(OSError, termios.error):
            os.write(self._descriptor, sequences.getvalue().encode())
            termios.tcsetattr(self._descriptor, termios.TCSANOW, self._original_modes)
