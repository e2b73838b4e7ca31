"""The choice between the full-screen shell and line mode."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from minigames import Result

from ..config.settings import Settings
from ..plugins.registry import SkinChoice
from ..progress.challenges import Challenges
from ..worker.client import Worker

if TYPE_CHECKING:
    from ..play.match import Match
    from ..play.saved_game import SavedGame


class FrontEnd(Protocol):
    """Where a command can start. The shell and line mode both provide these."""

    def home(self) -> None: ...
    def play(self, saved: "SavedGame") -> None: ...
    def replay(self, match: "Match") -> None: ...
    def review(self, match: "Match") -> None: ...


def has_full_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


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
) -> Result | None:
    """Run the shell on a capable terminal, and line mode otherwise. Returns the result of the last game played.

    Without `has_home`, the front end shows one game and then returns.
    """
    settings = challenges.registry.settings
    ascii = ascii or needs_ascii(settings)
    with Worker(challenges.registry) as worker:
        if lines or settings.lines or not has_full_terminal():
            from .lines.line_mode import LineMode

            line_mode = LineMode(challenges, worker, ascii=ascii, has_home=has_home, skin=skin)
            with suppress(EOFError):
                start(line_mode)
            return line_mode.result

        from .shell.app import Shell
        from .shell.router import ScreenRouter

        shell = Shell(challenges, worker, ScreenRouter, ascii=ascii, debug=debug, has_home=has_home)
        shell.skin = skin
        shell.run(lambda: start(shell.open))
        return shell.result
