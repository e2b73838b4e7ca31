"""Attends to a shared game on the server's behalf: plays its computers' moves, and calls its flags."""

from collections.abc import Callable

from ..errors import log
from ..storage.database import StoreError
from ..worker.searches import SearchService
from .controller import Controller
from .saved_game import SavedGame

ATTEMPTS = 3
"""A computer that fails so many times at one move loses the game."""


class Referee:
    def __init__(self, saved: SavedGame, searches: SearchService, wake: Callable[[], object]) -> None:
        """`wake` is called from another thread when `poll` has something to do."""
        self._saved = saved
        self._controller = Controller(saved, saved.registry, searches, referee=True)
        self._controller.wake = wake
        self._failed_at: list[int] = []
        self._controller.resume()

    def poll(self) -> None:
        controller, match = self._controller, self._saved.match
        controller.poll()
        if (failure := controller.failure) is None:
            return
        if match.opponent and not isinstance(failure, StoreError):
            self._failed_at.append(len(match.moves))
            if self._failed_at.count(len(match.moves)) >= ATTEMPTS:
                log.error("game %d: %s", self._saved.id, failure)
                controller.forfeit_computer()
        controller.resume()

    def close(self) -> None:
        self._controller.suspend()
