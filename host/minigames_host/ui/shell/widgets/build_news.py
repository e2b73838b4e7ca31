"""Tells the player that the kernels are being compiled, and then that they are ready."""

from functools import partial

from minigames import join_words

from ....plugins.kernels import are_being_compiled
from ..app import Shell

POLL_SECONDS = 1.0


def watch_build(shell: Shell) -> None:
    news = "The engines are being compiled. For a minute or two, the top levels are weaker."
    shell.notice = shell.notice or news
    shell.later(POLL_SECONDS, partial(_poll, shell), redraw=False)


def _poll(shell: Shell) -> None:
    if are_being_compiled():
        shell.later(POLL_SECONDS, partial(_poll, shell), redraw=False)
    elif failed := [one.game.title for one in shell.registry.games.values() if one.is_interpreted]:
        shell.notice = (
            f"No engine could be compiled for {join_words(failed)}. A C compiler makes them stronger."
        )
    else:
        shell.notice = "The engines are compiled, and play at full strength from the next move."
