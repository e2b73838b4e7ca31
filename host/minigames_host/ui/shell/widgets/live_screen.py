"""A screen that follows a server's changes, but only while it is in sight."""

from collections.abc import Callable

from ..app import Screen


class LiveScreen(Screen):
    idle = True
    _stop_following: Callable[[], None] | None = None

    def keep_following(self, topic: str) -> None:
        """Call this at the start of each draw. From then on, `refresh` is called after each change."""
        if not self._stop_following:
            self._stop_following = self.shell.store.database.changes.subscribe(
                topic, lambda: self.shell.from_thread(self.refresh, redraw=True)
            )
            self.refresh()

    def covered(self) -> None:
        if self._stop_following:
            self._stop_following()
            self._stop_following = None

    closed = covered
