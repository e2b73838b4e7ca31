"""The shell's frame: a stack of screens, the status line, timers, and the worker's answers."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output, create_output

from minigames import IllegalMove, Rect, Text

from ..challenges import Challenges
from ..errors import Fault, HostError
from ..wording import sentence
from ..worker.client import Answer, Cancelled, Question, Worker
from . import terminal
from .page import WARNING, Action, Page, wrap

if TYPE_CHECKING:
    from prompt_toolkit.application import Application

SMALLEST = (20, 8)
LONGEST_STATUS = 5
LOOKING = 20.0
"""The most seconds between looks for a new challenge."""


class Screen:
    """One screen or dialog. The top one gets the keys."""

    overlay = False
    """Whether the screen below shows around it."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def status(self) -> Text:
        """For the bottom line, while there is no message."""
        return ""

    def key(self, key: str) -> None:
        if key == "escape":
            self.shell.pop()

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def shown(self) -> None:
        """It has come to the top."""

    def covered(self) -> None:
        """It cannot be seen, or another screen lies over it."""

    def closed(self) -> None:
        """It has left the stack."""

    def refresh(self) -> None:
        """The store may have changed."""


class Shell:
    app: "Application[None]"

    def __init__(self, challenges: Challenges, *, ascii: bool = False, debug: bool = False) -> None:
        self.challenges = challenges
        self.registry = challenges.registry
        self.store = challenges.store
        self.ascii = ascii
        self.debug = debug
        self.color = not os.environ.get("NO_COLOR")
        self.coordinates = self.registry.settings.coordinates
        self.home: Callable[[Shell], Screen] | None = None
        """What opens when the last screen closes. Without one, the shell ends then."""
        self.screens: list[Screen] = []
        self.message = ""
        """A refusal, shown in place of the status until the next key."""
        self.notice = ""
        """News, shown above the status until the next key."""
        self.worker = Worker(self.registry)
        self._waiter = ThreadPoolExecutor(1)
        self._page = Page(0, 0)
        self._drawn_for: Screen | None = None
        self._stale = False

    def run(
        self, first: Callable[["Shell"], Screen], input: Input | None = None, output: Output | None = None
    ) -> None:
        with ExitStack() as stack:
            stack.callback(self._waiter.shutdown, cancel_futures=True)
            stack.enter_context(self.worker)
            screen = first(self)
            if output is None and sys.platform != "win32":
                output = create_output(stack.enter_context(terminal.private_terminal()))
            self.app = terminal.application(self, self.ascii, input, output)
            terminal.run(self.app, lambda: self._start(screen))

    def quit(self) -> None:
        if not self.app.is_done:
            self.app.exit()

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].covered()
        self.screens.append(screen)
        screen.shown()

    def pop(self) -> None:
        self.screens.pop().closed()
        if self.screens:
            self.screens[-1].shown()
        elif self.home:
            self.push(self.home(self))
        else:
            self.quit()

    def switch(self, screen: Screen) -> None:
        """Close every screen, and open this one."""
        while self.screens:
            self.screens.pop().closed()
        self.push(screen)

    def later(self, seconds: float, action: Action) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self._perform, action)

    def think(
        self, question: Question, then: Callable[[Answer], object], failed: Callable[[Fault], object]
    ) -> threading.Event:
        """Ask the worker. Once the returned event is set, neither function is called."""
        loop, cancel = asyncio.get_running_loop(), threading.Event()

        def wait() -> Answer | Fault | None:
            try:
                return self.worker.think(question, cancel)
            except Cancelled:
                return None
            except Fault as fault:
                return fault

        def deliver(reply: Answer | Fault | None) -> None:
            if reply and not cancel.is_set():
                self._perform(lambda: failed(reply) if isinstance(reply, Fault) else then(reply))

        loop.run_in_executor(self._waiter, wait).add_done_callback(lambda future: deliver(future.result()))
        return cancel

    def draw(self, width: int, height: int) -> Page:
        page = self._page = Page(width, height)
        self._stale = False
        if not self.screens:
            return page
        if width < SMALLEST[0] or height < SMALLEST[1]:
            self.screens[-1].covered()
            page.paragraph(
                Rect(0, 0, width, height), "Too small: needs {}×{}. Ctrl-C quits.".format(*SMALLEST)
            )
            return page
        self._drawn_for = self.screens[-1]
        base = max((index for index, screen in enumerate(self.screens) if not screen.overlay), default=0)
        for screen in self.screens[base:]:
            page.spots.clear()
            with self._reported():
                screen.draw(page)
        status: Text = ""
        with self._reported():
            status = self.screens[-1].status()
        # The status stands right under the boxes, and covers their foot only if it needs the room.
        left = min((box.x for box in page.boxes), default=0) + 1
        texts = ([(WARNING, self.notice)], [(WARNING, self.message)] if self.message else status)
        lines = [line for text in texts for line in wrap(text, width - 2 * left) if line]
        lines = lines[: min(LONGEST_STATUS, height // 3)]
        top = min(max((box.y + box.height for box in page.boxes), default=height), height - len(lines))
        page.put(0, top, (" " * width + "\n") * len(lines))
        page.lines(Rect(left, top, width - 2 * left, len(lines)), lines)
        return page

    def key(self, key: str) -> None:
        if key in ("c-c", "c-q", "c-d"):
            self.quit()
        elif key == "c-l":
            self.app.renderer.clear()
        elif self._usable():
            self.message = self.notice = ""
            self._perform(lambda: self.screens[-1].key(key))

    def paste(self, text: str) -> None:
        if self._usable():
            self._perform(lambda: self.screens[-1].paste(" ".join(text.split())))

    def point(self, x: int, y: int, gesture: str) -> bool:
        """Handle the mouse. Returns whether anything may have changed."""
        if gesture in ("up", "down"):
            self.key(gesture)
            return True
        # A moving mouse sends a flood of events, so it makes do with the page as last drawn.
        if gesture == "hover" and not (self.screens and self._drawn_for is self.screens[-1]):
            return False
        spot = self._page.spot_at(x, y) if gesture == "hover" or self._usable() else None
        if spot:
            if gesture != "hover":
                self.message = self.notice = ""
            self._perform(lambda: spot.point(x, y, gesture))
        return spot is not None

    def _usable(self) -> bool:
        """Events can come faster than redraws, and each must act on what the last one left."""
        if self._stale:
            self.draw(self._page.width, self._page.height)
        return bool(self.screens) and self._page.width >= SMALLEST[0] and self._page.height >= SMALLEST[1]

    def _start(self, screen: Screen) -> None:
        self._perform(lambda: self.push(screen))
        self.later(0, self._look)

    def _look(self) -> None:
        self.later(min(LOOKING, max(0.1, self.registry.settings.challenge_hours * 360)), self._look)
        if self.home and (found := self.challenges.discover()):
            self.notice = f"A challenge at {found[0].game.title} is waiting on the home screen."
            self.screens[-1].refresh()

    def _perform(self, action: Action) -> None:
        if self.app.is_done:
            return
        with self._reported():
            action()
        self._stale = True
        self.app.invalidate()

    @contextmanager
    def _reported(self) -> Iterator[None]:
        """Refusals, and faults that were worked around, go to the status line."""
        refusal = None
        try:
            yield
        except (HostError, IllegalMove) as error:
            refusal = str(error)
        if untold := self.registry.fresh_faults():
            more = f" (and {len(untold) - 1} more: see Plugins)" if len(untold) > 1 else ""
            self.notice = sentence(untold[0]) + more
        if refusal is not None and refusal not in untold[:1]:
            self.message = sentence(refusal)
