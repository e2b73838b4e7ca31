"""Indexes a backlog of games between the player's keys, as after an upgrade."""

import time
from weakref import WeakSet

from ..app import Shell

SLICE_SECONDS = 0.02
PAUSE_SECONDS = 0.005
GAME_PAUSE_SECONDS = 1.0
FIRST_DELAY = 0.5
BACKLOG = 30
"""At the start, fewer games than this are left until a screen needs them."""
LEAD = "Indexing your games"

_BUSY: "WeakSet[Shell]" = WeakSet()


def index_in_background(shell: Shell) -> None:
    shell.later(FIRST_DELAY, lambda: _begin(shell, BACKLOG), redraw=False)


def index_for_screen(shell: Shell) -> None:
    """Index the newest games now, and any others in the background."""
    from ....library.indexing import Indexer  # the home screen does not need it

    if shell not in _BUSY:
        Indexer(shell.registry, shell.store).try_to_catch_up()
        if shell.is_running:
            _begin(shell, 1)


def _begin(shell: Shell, fewest: int) -> None:
    waiting = shell.store.player.facts.count_unindexed(shell.registry.games)
    if waiting >= fewest and shell not in _BUSY and not shell.store.database.problem:
        _Indexing(shell, waiting).go_on(PAUSE_SECONDS)


class _Indexing:
    def __init__(self, shell: Shell, total: int) -> None:
        from ....library.indexing import Indexer

        self._shell, self._total, self._done = shell, total, 0
        self._indexer = Indexer(shell.registry, shell.store)

    def go_on(self, delay: float) -> None:
        _BUSY.add(self._shell)
        self._shell.later(delay, self._work, redraw=False)

    def _work(self) -> None:
        """It rests while a game is on the screen, where a clock may be running. It ends if the store fails."""
        shell, stored = self._shell, self._indexer.stored
        _BUSY.discard(shell)
        if not shell.screens or any(screen.game_shown for screen in shell.screens):
            self.go_on(GAME_PAUSE_SECONDS)
            return
        deadline = time.monotonic() + SLICE_SECONDS
        while (has_more := self._indexer.step()) and time.monotonic() < deadline:
            self._done += 1
        if has_more:
            self._done += 1
            self.go_on(PAUSE_SECONDS)
        screen = shell.screens[-1]
        if screen.uses_index and (stored != self._indexer.stored or not has_more):
            screen.refresh()
            shell.redraw()
        is_shown = screen.idle or screen.uses_index
        if shell.notice.startswith(LEAD) or (is_shown and not shell.notice):
            progress = f"{LEAD}: {min(99, 100 * self._done // self._total)}%."
            shell.notice = (progress if has_more else "Your games are indexed.") if is_shown else ""
