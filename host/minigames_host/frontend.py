"""The choice between the full-screen shell and the line mode."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from .challenges import Challenges
from .session import Session
from .worker.client import Worker

if TYPE_CHECKING:
    from .lines import Lines
    from .shell.app import Screen, Shell


def present(
    challenges: Challenges,
    screen: Callable[["Shell"], "Screen"],
    dialogue: Callable[["Lines"], None],
    *,
    home: bool = True,
    ascii: bool = False,
    lines: bool = False,
    debug: bool = False,
) -> None:
    """Open `screen` on a capable terminal, and hold `dialogue` otherwise. With `home`, screens close to it."""
    settings = challenges.registry.settings
    ascii = ascii or settings.ascii or not sys.stdout.encoding.lower().startswith("utf")
    capable = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    if lines or settings.lines or not capable:
        from .lines import Lines

        with Worker(challenges.registry) as worker, suppress(EOFError):
            dialogue(Lines(challenges, worker, ascii=ascii))
    else:
        from .shell.app import Shell
        from .shell.home import Home

        shell = Shell(challenges, ascii=ascii, debug=debug)
        shell.home = Home if home else None
        shell.run(screen)


def present_game(session: Session, challenges: Challenges, **modes: bool) -> None:
    def screen(shell: "Shell") -> "Screen":
        from .shell.play import Play

        return Play(shell, session)

    present(challenges, screen, lambda lines: lines.play(session), **modes)
