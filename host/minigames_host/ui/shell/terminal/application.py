"""Runs a program full screen, and turns prompt_toolkit's key presses into plain names."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TextIO

from prompt_toolkit.application import Application
from prompt_toolkit.application import application as application_module
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.bindings.cpr import load_cpr_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.styles import DummyStyle

from .escape_sequences import filtered_input
from .renderer import PageRenderer
from .signals import QUIT_KEYS, SignalHandlers
from .surface import Program, Surface

ESCAPE_WAIT = 0.03
RESIZE_POLL_INTERVAL = 0.5
PUSH_TITLE, POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"
KEY_NAMES = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlI: "tab",
    Keys.BackTab: "tab",
    Keys.ControlH: "backspace",
    Keys.F1: "?",
}


class Terminal:
    _app: Application[None]
    _renderer: PageRenderer

    def __init__(self, program: Program, *, ascii: bool) -> None:
        self._program = program
        self._ascii = ascii
        self._title: str | None = None

    @property
    def has_quit(self) -> bool:
        return self._app.is_done

    def quit(self) -> None:
        if not self._app.is_done:
            self._app.exit()

    def invalidate(self) -> None:
        self._app.invalidate()

    def ring(self) -> None:
        self._renderer.must_ring = True
        self._flush_soon()

    def send(self, sequence: str) -> None:
        self._app.output.write_raw(sequence)
        self._flush_soon()

    def set_title(self, title: str | None) -> None:
        """None gives the window back the title that it had."""
        output, before, self._title = self._app.output, self._title, title
        if title is None and before is not None:
            output.clear_title()  # for a terminal that keeps no stack of titles
            output.write_raw(POP_TITLE)
        elif title is not None and title != before:
            output.write_raw(PUSH_TITLE if before is None else "")
            output.set_title(title)
        self._flush_soon()

    def _flush_soon(self) -> None:
        def flush() -> None:
            if not self._app.invalidated:  # or else the coming frame does it
                self._renderer.flush()

        if self._app.loop and not self._app.loop.is_closed():  # a signal leaves it set, and closed
            self._app.loop.call_soon(flush)

    def run(self, started: Callable[[asyncio.AbstractEventLoop], None]) -> None:
        """Run until the program quits or the terminal goes. A crash restores the terminal, and then raises."""

        def prepare() -> None:
            asyncio.get_running_loop().set_exception_handler(self._crash)
            started(asyncio.get_running_loop())

        with ExitStack() as stack:
            stream = None if sys.platform == "win32" else stack.enter_context(_private_terminal())
            self._app = self._application(create_output(stream))
            own_signals = stream is not None and threading.current_thread() is threading.main_thread()
            if stream and own_signals:
                stack.enter_context(SignalHandlers(self._app, stream.fileno(), self._program).installed())
            stack.callback(self._program.ended)
            stack.callback(self._leave_full_screen)
            with suppress(EOFError):
                self._app.run(pre_run=prepare, set_exception_handler=False, handle_sigint=not own_signals)

    def _application(self, output: Output) -> Application[None]:
        bindings = KeyBindings()
        bindings.add(Keys.Any, save_before=lambda _: False)(self._press)
        app = _bare_application(
            layout=Layout(Surface(self._program)),
            include_default_pygments_style=False,
            full_screen=True,
            erase_when_done=True,
            max_render_postpone_time=None,
            input=filtered_input(),
            output=output,
            terminal_size_polling_interval=None if _has_resize_signal() else RESIZE_POLL_INTERVAL,
        )
        app.renderer = self._renderer = PageRenderer(self._program, output, ascii=self._ascii)
        app.key_processor = KeyProcessor(
            merge_key_bindings([bindings, load_mouse_bindings(), load_cpr_bindings()])
        )
        app.ttimeoutlen = ESCAPE_WAIT
        app.timeoutlen = None  # type: ignore[assignment]  # documented, for when no binding is a sequence of keys
        return app

    def _leave_full_screen(self) -> None:
        """prompt_toolkit does this itself, unless an exception comes during its very first draw."""
        with suppress(OSError):
            self.set_title(None)
            self._app.output.enable_autowrap()
            self._app.renderer.reset()

    def _press(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key in QUIT_KEYS:
            self.quit()
        elif key == Keys.ControlL:
            self._app.renderer.clear()
        elif key == Keys.BracketedPaste:
            self._program.paste(event.data)
        elif not isinstance(key, Keys):
            self._program.key("space" if key == " " else key)
        elif key != Keys.Ignore:
            self._program.key(KEY_NAMES.get(key, key.value))

    def _crash(self, _: object, context: dict[str, Any]) -> None:
        if "exception" in context and self._app.is_running and not self._app.is_done:
            self._app.exit(exception=context["exception"])


def _bare_application(**options: Any) -> Application[None]:
    """An application builds Emacs's and Vi's keys and its widgets' styles, unasked. The shell starts without them."""
    names = vars(application_module)
    originals = dict(names)
    names.update(
        load_key_bindings=KeyBindings, default_ui_style=DummyStyle, default_pygments_style=DummyStyle
    )
    try:
        return Application(**options)
    finally:
        names.update(originals)


def _has_resize_signal() -> bool:
    return sys.platform != "win32" and threading.current_thread() is threading.main_thread()


@contextmanager
def _private_terminal() -> Iterator[TextIO]:
    """The terminal, as a stream of the shell's own. Until the block ends, whatever else writes is silenced."""
    sys.stdout.flush()
    saved = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    try:
        with open(os.devnull, "w") as nowhere:
            for descriptor in saved:
                os.dup2(nowhere.fileno(), descriptor)
        stream = open(saved[1], "w", encoding=sys.stdout.encoding, errors="replace", closefd=False)  # noqa: SIM115
        try:
            yield stream
        finally:
            with suppress(OSError):  # the terminal may have gone, which must not hide why the shell is ending
                stream.close()
    finally:
        sys.stdout.flush()
        for descriptor, copy in saved.items():
            os.dup2(copy, descriptor)
            os.close(copy)
