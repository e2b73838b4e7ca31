"""Indexes a large backlog of games between the player's keys, as after an upgrade."""

import time

from ..app import Shell

SLICE_SECONDS = 0.02
PAUSE_SECONDS = 0.005
GAME_PAUSE_SECONDS = 1.0
FIRST_DELAY = 0.5
BACKLOG = 200
"""Fewer games than this are indexed when a screen first needs them."""
LEAD = "Indexing your games"


def index_in_background(shell: Shell) -> None:
    def begin() -> None:
        waiting = shell.store.player.facts.count_unindexed(shell.registry.games)
        if waiting > BACKLOG and not shell.store.database.problem:
            _Indexing(shell, waiting).work()

    shell.later(FIRST_DELAY, begin, redraw=False)


class _Indexing:
    def __init__(self, shell: Shell, total: int) -> None:
        from ....library.indexing import Indexer  # the home screen does not need it

        self._shell, self._total, self._done = shell, total, 0
        self._indexer = Indexer(shell.registry, shell.store)

    def work(self) -> None:
        """It rests while a game is on the screen, where a clock may be running."""
        shell, stored = self._shell, self._indexer.stored
        if not shell.screens or any(screen.game_shown for screen in shell.screens):
            shell.later(GAME_PAUSE_SECONDS, self.work, redraw=False)
            return
        deadline, has_more = time.monotonic() + SLICE_SECONDS, True
        while has_more and time.monotonic() < deadline:
            has_more = self._indexer.step()
            self._done += 1
        if has_more:
            shell.later(PAUSE_SECONDS, self.work, redraw=False)
        if shell.screens[-1].uses_index and (stored != self._indexer.stored or not has_more):
            shell.screens[-1].refresh()
            shell.redraw()
        is_shown = shell.screens[-1].idle or shell.screens[-1].uses_index
        if shell.notice.startswith(LEAD) or (is_shown and not shell.notice):
            progress = f"{LEAD}: {min(99, 100 * self._done // self._total)}%."
            shell.notice = (progress if has_more else "Your games are indexed.") if is_shown else ""
