"""Past games, and results by game and level."""

from functools import partial

from minigames import Text

from ....play.saved_game import SavedGame
from ....storage.games import GameSummary
from ...history_text import HISTORY_HEADING, history_line, statistics
from ..app import Screen, Shell
from ..page import DIM, Button, Page, clip
from ..widgets.dialogs import TextViewer
from ..widgets.menu import Item, Menu

PAGE = 100
"""Games are read from the store this many at a time."""


class HistoryScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()
        self._read_more()

    def draw(self, page: Page) -> None:
        room = page.box(page.centred(96, 32), "History")
        keys = {"enter": "replay", "r": "review", "c": "continue", "s": "statistics", "escape": "back"}
        names = {"enter": "Enter", "escape": "Esc"}
        if room.height > 8:
            room = page.buttons(
                room, [Button(names.get(k, k), label, partial(self.key, k)) for k, label in keys.items()]
            )
        heading = f"  {HISTORY_HEADING}" if self.menu.items else "No games yet."
        self.menu.draw(page, page.paragraph(room, clip(heading, room.width), DIM))

    def status(self) -> Text:
        return [(DIM, "`minigames export NUMBER` writes a game to a file.")]

    def key(self, key: str) -> None:
        shell = self.shell
        summary = self.menu.current.about if self.menu.current else None
        if key in ("s", "tab"):
            shell.push(
                TextViewer(shell, "Statistics", "\n".join(statistics(shell.registry, shell.store.player)))
            )
        elif key == "r" and isinstance(summary, GameSummary):
            shell.open.review(self._saved(summary.id).match)
        elif key == "c" and isinstance(summary, GameSummary):
            shell.open.play(self._saved(summary.id))
        elif not self.menu.key(key):
            super().key(key)
        elif self.menu.index > len(self.menu.items) - PAGE // 2:
            self._read_more()

    def _read_more(self) -> None:
        items = [
            Item(
                history_line(self.shell.registry, summary),
                partial(self._replay, summary.id),
                about=summary,
            )
            for summary in self.shell.store.games.summaries(PAGE, len(self.menu.items))
        ]
        self.menu.fill([*self.menu.items, *items])

    def _saved(self, id: int) -> SavedGame:
        return SavedGame.open(self.shell.registry, self.shell.store, id)

    def _replay(self, id: int) -> None:
        self.shell.open.replay(self._saved(id).match)
