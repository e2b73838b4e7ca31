"""The choice between the full-screen shell and line mode."""

import os
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Protocol

from minigames import Result

from ..config.settings import Settings
from ..play.fair_play import FairSearches
from ..plugins.registry import SkinChoice
from ..progress.challenges import Challenges
from ..worker.client import Worker
from ..worker.searches import SearchService

if TYPE_CHECKING:
    from ..coach.insights import Insights
    from ..lobby.lobby import Lobby
    from ..lobby.seating import Place
    from ..play.match import Match
    from ..play.saved_game import SavedGame
    from ..progress.exercises import Session


class FrontEnd(Protocol):
    """Where a command can start. The shell and line mode both provide these."""

    def home(self) -> None: ...
    def play(self, saved: "SavedGame") -> None: ...
    def history(self, search: str = "") -> None: ...
    def insights(self, insights: "Insights") -> None: ...
    def replay(self, match: "Match", ply: int = 0) -> None: ...
    def review(self, match: "Match", coach: str | None = None) -> None: ...
    def analyse(self, match: "Match", ply: int = 0, coach: str | None = None) -> None: ...
    def solve(self, session: "Session") -> None: ...
    def lobby(self) -> None: ...
    def take_place(self, place: "Place") -> None: ...
    def tournament(self, id: int) -> None: ...


def has_full_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def uses_shell(settings: Settings, *, lines: bool) -> bool:
    return not (lines or settings.lines) and has_full_terminal()


def needs_ascii(settings: Settings) -> bool:
    return settings.ascii or not sys.stdout.encoding.lower().startswith("utf")


def present(
    challenges: Challenges,
    start: Callable[[FrontEnd], None],
    *,
    has_home: bool = True,
    ascii: bool = False,
    lines: bool = False,
    debug: bool = False,
    skin: SkinChoice | None = None,
    lobby: "Lobby | None" = None,
    searches: SearchService | None = None,
) -> Result | None:
    """Run the shell on a capable terminal, and line mode otherwise. Returns the result of the last game played.

    Without `has_home`, the front end shows one game and then returns. A server gives a `lobby`, and the
    `searches` that its players share.
    """
    settings = challenges.registry.settings
    ascii = ascii or needs_ascii(settings)
    searches = searches or Worker(challenges.registry, for_person=True)
    with FairSearches(searches, challenges.registry, challenges.store) as worker:
        if not uses_shell(settings, lines=lines):
            from .lines.line_mode import LineMode

            line_mode = LineMode(challenges, worker, ascii=ascii, has_home=has_home, skin=skin, lobby=lobby)
            with closing(line_mode.console), suppress(EOFError):
                start(line_mode)
            return line_mode.result

        # prompt_toolkit would import this from so deep a call stack that CPython maps and unmaps a block of frames
        # hundreds of times while its patterns are compiled. That would be 4% of the time to the first screen.
        import wcwidth  # noqa: F401

        from .shell.app import Shell
        from .shell.router import ScreenRouter

        shell = Shell(
            challenges, worker, ScreenRouter, ascii=ascii, debug=debug, has_home=has_home, lobby=lobby
        )
        shell.skin = skin
        shell.run(lambda: start(shell.open))
        return shell.result
