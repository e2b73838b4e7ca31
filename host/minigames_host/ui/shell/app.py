"""The shell: a stack of screens, the status line, and timers."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any, Protocol

from minigames import Decision, IllegalMove, Rect, Result, Text
from minigames.views.canvas import fragments

from ...errors import HostError
from ...plugins import watchdog
from ...plugins.registry import InstalledGame, SkinChoice
from ...progress.challenges import Challenges, Offer
from ...storage.database import StoreError
from ...worker.searches import SearchService
from ..text.labels import sentence
from .alerts import Alerts
from .browser import Report
from .page import DIM, WARNING, Action, Line, Page, wrap
from .terminal import Terminal

if TYPE_CHECKING:
    import asyncio

    from ...coach.insights import Insights
    from ...coach.searches import Coach
    from ...lobby.lobby import Lobby
    from ...lobby.seating import Place
    from ...play.match import Match
    from ...play.saved_game import SavedGame
    from ...progress.exercises import Session
    from ...storage.reviews import MoveReview
    from ...storage.studies import StoredStudy
    from ..views.guarded_view import GuardedView

SMALLEST = (20, 8)
LONGEST_STATUS = 5
DISCOVERY_INTERVAL = 20.0
"""The most seconds between looks for a new challenge."""


class Router(Protocol):
    """Opens each screen, so that no screen needs to import another."""

    def started(self) -> None: ...
    def help(self, text: Text) -> None: ...
    def home(self) -> None: ...
    def games(self, typed: str = "") -> None: ...
    def lobby(self) -> None: ...
    def take_place(self, place: "Place") -> None: ...
    def new_game(
        self, installed: InstalledGame, guest: str | None = None, *, preset: str = "", hot_seat: bool = False
    ) -> None: ...
    def tournament(self, id: int) -> None: ...
    def new_tournament(self, installed: InstalledGame) -> None: ...
    def train(self, installed: InstalledGame, options: Mapping[str, Any], seconds: float) -> None: ...
    def challenge(self, offer: Offer) -> None: ...
    def solve(self, session: "Session") -> None: ...
    def lessons(self, installed: InstalledGame) -> None: ...
    def daily_puzzle(self, installed: InstalledGame) -> None: ...
    def puzzle_run(self, installed: InstalledGame, theme: str | None = None) -> None: ...
    def mistakes(self) -> None: ...
    def campaign(self, installed: InstalledGame) -> None: ...
    def debug(self) -> None: ...
    def history(self, search: str = "") -> None: ...
    def insights(self, insights: "Insights | None" = None) -> None: ...
    def explore(self, match: "Match") -> None: ...
    def studies(self) -> None: ...
    def drill(self, study: "StoredStudy", *, everything: bool) -> None: ...
    def inspector(self, match: "Match") -> None: ...
    def play(self, saved: "SavedGame") -> None: ...
    def begin(self, match: "Match") -> None: ...
    def replay(self, match: "Match", ply: int = 0) -> None: ...
    def review(self, match: "Match", coach: str | None = None) -> None: ...
    def analyse(self, match: "Match", ply: int = 0, coach: str | None = None) -> None: ...
    def line(self, view: "GuardedView", ply: int, moves: Sequence[str], heading: str) -> None: ...
    def retry(self, view: "GuardedView", coach: "Coach", ply: int, original: "MoveReview") -> None: ...
    def set_up(self, view: "GuardedView", start_from: Callable[[str], object]) -> None: ...
    def why(self, match: "Match", ply: int, decision: Decision | None, flipped: bool) -> None: ...


class Screen:
    """One screen or dialog. The top one gets the keys."""

    overlay = False
    """Whether the screen below shows around it."""
    idle = False
    """Whether a game that has begun on a server may take its place unasked."""
    uses_index = False
    """Whether it is refreshed while the library is indexed in the background."""
    game_shown: int | None = None
    """The id of the game that is being played or watched on it."""
    link: str | None = None
    """The path by which a browser comes back to it. With None, that of the screen below is used."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def status(self) -> Text:
        """The text for the bottom line, while there is no message."""
        return ""

    def help(self) -> Text:
        """What `?` shows. While this is empty, that key goes to `key` like any other."""
        return ""

    def key(self, key: str) -> None:
        if key == "escape":
            self.shell.pop()

    def is_typing(self) -> bool:
        """Whether keys now go to a line of text, so that a burst of them needs only one redraw."""
        return False

    def wants_text(self) -> bool:
        """Whether a phone should offer its keyboard."""
        return self.is_typing()

    def paste(self, text: str) -> None:
        """Handle pasted text, which is never taken for keys. It may have several lines."""

    def shown(self) -> None:
        """Called when this screen comes to the top."""

    def covered(self) -> None:
        """Called when another screen opens over this one, or the terminal is too small to show it."""

    def closed(self) -> None:
        """Called when this screen leaves the stack."""

    def refresh(self) -> None:
        """Called when the store may have changed."""

    def suspended(self, suspended: bool) -> None:
        """Called before job control stops the process, and again after it goes on."""


class Shell:
    def __init__(
        self,
        challenges: Challenges,
        worker: SearchService,
        router: Callable[["Shell"], Router],
        *,
        ascii: bool,
        debug: bool,
        has_home: bool,
        lobby: "Lobby | None" = None,
    ) -> None:
        """With `has_home`, the home screen opens when the last screen closes. Otherwise the shell ends then."""
        self.lobby = lobby
        """Set on a server."""
        self.in_browser = bool(lobby and lobby.in_browser)
        self._last_report: Report | None = None
        self.challenges, self.registry, self.store = challenges, challenges.registry, challenges.store
        self.worker = worker
        self.open = router(self)
        self.ascii, self.debug, self.has_home = ascii, debug, has_home
        self.color = not os.environ.get("NO_COLOR")
        self.coordinates = self.registry.settings.coordinates
        self.skin: SkinChoice | None = None
        """The skin that was asked for on the command line. It stands in for the remembered one."""
        self.developing = False
        """Whether a plugin's author is trying it out, and may open the inspector."""
        self.screens: list[Screen] = []
        self.message = ""
        """A refusal, shown in place of the status until the next key."""
        self.notice = sentence(self.store.database.problem)
        """News, shown before the status until the next key."""
        self.result: Result | None = None
        """The result of the last game played."""
        self._terminal: Terminal | None = None
        self.alerts = Alerts(
            lobby, lambda: self._terminal if self._loop and self._loop.is_running() else None
        )
        self._loop: asyncio.AbstractEventLoop | None = None
        self._page = Page(0, 0)
        self._drawn_for: Screen | None = None
        self._status_rows = 1
        self._stale = False
        self._interrupted = False

    @property
    def _ending(self) -> bool:
        """The event loop runs on a little while the shell ends. It must not call a stuck plugin again."""
        return self._interrupted or bool(self._terminal and self._terminal.has_quit)

    @property
    def is_running(self) -> bool:
        """False while the first screen is built, when no timer can be set yet."""
        return self._loop is not None

    def run(self, open_first: Action) -> None:
        """The first screen is built before the terminal is taken over, so that its refusal is an ordinary error."""
        try:
            open_first()
            self._terminal = Terminal(self, ascii=self.ascii)
            self._terminal.run(self._start)
        finally:
            self.ended()  # the terminal does this too, unless a signal comes just before

    def ended(self) -> None:
        with watchdog.uninterrupted():
            self._close_screens()

    def started(self) -> None:
        """Called once the event loop is running."""
        if self.has_home:
            self.later(0, self._discover_challenges, redraw=False)
        self.open.started()

    def look_for_challenges(self) -> list[Offer]:
        with suppress(StoreError):  # the player did not ask for this, so a failure is not reported
            return self.challenges.discover()
        return []

    def quit(self) -> None:
        if self._terminal:
            self._terminal.quit()

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].covered()
        self.screens.append(screen)
        if self._loop:
            screen.shown()

    def pop(self) -> None:
        self.screens.pop().closed()
        if self.screens:
            self.screens[-1].shown()
        elif self.has_home:
            self.open.home()
        else:
            self.quit()

    def switch(self, screen: Screen) -> None:
        """Close every screen, and open this one."""
        self._close_screens()
        self.push(screen)

    def later(self, seconds: float, action: Action, *, redraw: bool = True) -> "asyncio.TimerHandle":
        assert self._loop
        return self._loop.call_later(seconds, self._perform, action, redraw)

    def from_thread(self, action: Action, *, redraw: bool = False) -> None:
        """Have the shell's own thread run `action`."""
        assert self._loop
        with suppress(RuntimeError):  # the shell has ended
            self._loop.call_soon_threadsafe(self._perform, action, redraw)

    def redraw(self) -> None:
        self._stale = True
        if self._terminal:
            self._terminal.invalidate()

    def draw(self, width: int, height: int) -> Page:
        if self._ending:
            return self._page
        self._stale = False
        if not self.screens or width < SMALLEST[0] or height < SMALLEST[1]:
            page = self._page = Page(width, height, in_browser=self.in_browser)
            if self.screens:
                self.screens[-1].covered()
                page.paragraph(
                    Rect(0, 0, width, height), "Too small: needs {}×{}. Ctrl-C quits.".format(*SMALLEST)
                )
            return page
        self._drawn_for = self.screens[-1]
        page, status = self._draw_screens(width, height)
        # The status depends on what was drawn, so its height is known only now. It seldom changes.
        if (rows := max(1, len(status))) != self._status_rows:
            self._status_rows = rows
            page, status = self._draw_screens(width, height)
        _draw_status(page, status)
        if self.in_browser:
            self._report_to_browser(page)
        return page

    def key(self, key: str) -> None:
        if self._usable(needs_page=not (self.screens and self.screens[-1].is_typing())):
            self.message = self.notice = ""
            self._perform(lambda: self._press(self.screens[-1], key))

    def paste(self, text: str) -> None:
        if self._usable():
            self.message = self.notice = ""
            self._perform(lambda: self.screens[-1].paste(text))

    def point(self, x: int, y: int, gesture: str) -> bool:
        """Handle the mouse. Returns whether anything may have changed."""
        if gesture in ("up", "down"):
            self.key(gesture)
            return True
        # A moving mouse sends a flood of events, so hovering uses the page as last drawn.
        if gesture == "hover" and not (self.screens and self._drawn_for is self.screens[-1]):
            return False
        area = self._page.mouse_area_at(x, y) if gesture == "hover" or self._usable() else None
        if area:
            if gesture != "hover":
                self.message = self.notice = ""
            self._perform(lambda: area.point(x, y, gesture))
        return area is not None

    def suspended(self, suspended: bool) -> None:
        with self._reported():
            for screen in list(self.screens):
                screen.suspended(suspended)

    def _press(self, screen: Screen, key: str) -> None:
        if key == "?" and not screen.is_typing() and (text := screen.help()):
            self.open.help(text)
        else:
            screen.key(key)

    def _draw_screens(self, width: int, height: int) -> tuple[Page, Sequence[Line]]:
        """The page, which leaves room for a status as tall as the last one, and the lines of the status."""
        base = max((index for index, screen in enumerate(self.screens) if not screen.overlay), default=0)
        rows = min(self._status_rows, height // 3)
        page = self._page = Page(width, height, in_browser=self.in_browser, status_rows=rows)
        for screen in self.screens[base:]:
            # On a phone a dialog stands alone, so that its rows can be tall enough to tap.
            if page.is_fitted and screen.overlay:
                page = self._page = Page(width, height, in_browser=True, status_rows=rows)
            page.mouse_areas.clear()
            with self._reported():
                screen.draw(page)
        return page, self._status_lines(page)

    def _status_lines(self, page: Page) -> Sequence[Line]:
        status: Text = ""
        with self._reported():
            status = self.screens[-1].status()
        text = [(WARNING, self.message)] if self.message else list(fragments(status))
        if self.notice:
            gap = "\n" if _is_key_help(text) else " " if self.notice.endswith((".", "!", "?")) else " · "
            text = [(WARNING, self.notice), ("", gap), *text]
        lines = [line for line in wrap(text, page.width - 2 * _margin(page)) if line]
        return lines[: min(LONGEST_STATUS, page.height // 3)]

    def _report_to_browser(self, page: Page) -> None:
        link = next((screen.link for screen in reversed(self.screens) if screen.link), None)
        keys = [(button.key, button.label) for button in page.key_bar if button.action]
        report = Report(link, page.board_needs, keys, self.screens[-1].wants_text())
        if report != self._last_report and self._terminal:
            self._last_report = report
            self._terminal.send(report.sequence())

    def _usable(self, *, needs_page: bool = True) -> bool:
        """Events can come faster than redraws, and each must act on the page that the last one left."""
        if self._stale and needs_page:
            self.draw(self._page.width, self._page.height)
        return bool(self.screens) and self._page.width >= SMALLEST[0] and self._page.height >= SMALLEST[1]

    def _close_screens(self) -> None:
        """Every screen is closed, from the top, even if closing one fails."""
        with ExitStack() as stack:
            for _ in self.screens:
                stack.callback(lambda: self.screens.pop().closed())

    def _start(self, loop: "asyncio.AbstractEventLoop") -> None:
        self._loop = loop
        self._perform(self.screens[-1].shown, redraw=False)  # the first page has yet to be drawn
        self.started()

    def _discover_challenges(self) -> None:
        interval = min(DISCOVERY_INTERVAL, max(0.1, self.registry.settings.challenge_hours * 360))
        self.later(interval, self._discover_challenges, redraw=False)
        if found := self.look_for_challenges():
            self.notice = f"A challenge at {found[0].game.title} is waiting on the home screen."
            self.screens[-1].refresh()
            self.redraw()

    def _perform(self, action: Action, redraw: bool = True) -> None:
        if self._ending:
            return
        texts = self.message, self.notice
        with self._reported():
            action()
        if redraw or texts != (self.message, self.notice):
            self.redraw()

    @contextmanager
    def _reported(self) -> Iterator[None]:
        """Put refusals, and faults that were worked around, on the status line."""
        try:
            yield
        except (HostError, IllegalMove) as error:
            self.message = sentence(str(error))
        except KeyboardInterrupt:
            self._interrupted = True
            raise
        if faults := self.registry.unreported_faults():
            more = (
                f" (and {len(faults) - 1} more{'' if self.lobby else ': see Plugins'})"
                if len(faults) > 1
                else ""
            )
            self.notice = sentence(faults[0]) + more
            if self.message == sentence(faults[0]):
                self.message = ""


def _margin(page: Page) -> int:
    return min((box.x for box in page.boxes), default=0) + 1


def _draw_status(page: Page, lines: Sequence[Line]) -> None:
    """The status stands right under the boxes."""
    bottom = max((box.y + box.height for box in page.boxes), default=page.height)
    top, left = min(bottom, page.height - len(lines)), _margin(page)
    page.put(0, top, (" " * page.width + "\n") * len(lines))
    page.lines(Rect(left, top, page.width - 2 * left, len(lines)), lines)


def _is_key_help(status: Line) -> bool:
    """A screen's standing advice is dim. It gets a line of its own, so that news does not run into it."""
    return all(style == DIM for style, _ in status)
