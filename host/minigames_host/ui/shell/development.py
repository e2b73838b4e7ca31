"""The shell of `minigames dev`, which loads a plugin again whenever its file is saved."""

import threading
from collections.abc import Callable
from pathlib import Path

from attrs import evolve
from watchfiles import PythonFilter, watch

from minigames import Text

from ...authoring.reloading import forget_modules
from ...errors import Fault, HostError
from ...play.match import Match
from ...play.saved_game import SavedGame
from ...plugins.registry import Registry
from ...progress.challenges import Challenges
from ...storage.store import Store
from ...worker.client import Worker
from ..text.labels import sentence
from .app import Screen, Shell
from .page import DIM, WARNING, Page, below
from .router import ScreenRouter

SETTLING_MILLISECONDS = 30
"""An editor may write a file in several steps. It is reloaded when it has been still for this long."""


class ErrorScreen(Screen):
    def __init__(self, shell: Shell, path: Path, error: str) -> None:
        super().__init__(shell)
        self.path, self.error = path, error

    def draw(self, page: Page) -> None:
        room = page.box(page.centred(76, 16), f"{self.path.name} does not run", WARNING)
        page.paragraph(below(page.paragraph(room, sentence(self.error)), 1), "Your moves are kept.", DIM)

    def status(self) -> Text:
        return "Save the file to try again. Ctrl-C quits."

    def key(self, key: str) -> None:
        pass


class DevelopmentShell(Shell):
    """Its games are kept in memory, so that they leave no mark on the author's history."""

    def __init__(
        self, path: Path, registry: Registry, new_match: Callable[[Registry], Match], *, ascii: bool
    ) -> None:
        challenges = Challenges(registry, Store(":memory:"))
        super().__init__(
            challenges,
            Worker(registry, for_person=True),
            ScreenRouter,
            ascii=ascii,
            debug=False,
            has_home=True,
        )
        self.developing = True
        self._path, self._new_match = path, new_match
        self._stop = threading.Event()
        self._watcher = threading.Thread(target=self._watch)

    def develop(self) -> None:
        try:
            self.run(self._open_game)
        finally:
            self._stop.set()
            if self._watcher.is_alive():
                self._watcher.join()
            self.worker.close()
            self.store.close()

    def started(self) -> None:
        self._watcher.start()

    def _watch(self) -> None:
        changes = watch(
            self._path.parent,
            watch_filter=PythonFilter(),
            recursive=False,
            step=SETTLING_MILLISECONDS,
            stop_event=self._stop,
            raise_interrupt=False,
        )
        for _ in changes:
            self.from_thread(self._reload)

    def _reload(self) -> None:
        self.switch(ErrorScreen(self, self._path, ""))  # this ends the old game's searches
        self.worker.close()
        forget_modules(self._path.parent)
        self.registry = self.challenges.registry = Registry(self.registry.settings, self.registry.files)
        self.worker = Worker(self.registry, for_person=True)
        self.message, self.notice = "", "Reloaded."
        self._open_game()
        self.redraw()

    def _open_game(self) -> None:
        """Start a new game under the present rules, and replay the last game's moves in it."""
        try:
            if faults := [
                fault for plugin in self.registry.plugins if plugin.from_file for fault in plugin.faults
            ]:
                raise HostError(faults[0])
            match = self._replayed(self._new_match(self.registry))
            self.open.play(SavedGame.create(self.registry, self.store, match))
        except HostError as error:
            self.registry.unreported_faults()
            self.notice = ""
            self.switch(ErrorScreen(self, self._path, str(error)))

    def _replayed(self, fresh: Match) -> Match:
        header = evolve(fresh.header, assisted=True)  # nothing is at stake, so undo and hints ask no question
        for summary in self.store.games.summaries(1):
            last = self.store.games.load(summary.id).state.record
            if last.game == header.game:
                match = Match(fresh.installed, evolve(header, seed=last.seed))
                try:
                    match.replay(last.moves, last.times)
                except Fault:
                    raise
                except HostError as error:
                    self.notice = f"Reloaded, but the moves stop before {error}."
                return match
        return Match(fresh.installed, header)
