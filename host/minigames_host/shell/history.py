"""Past games, and results by game and level."""

from functools import partial

from minigames import Text

from ..session import Session, reopen
from ..store import Listing
from ..wording import LISTING_HEADING, listing_line, statistics
from .app import Screen, Shell
from .dialogs import Reader
from .menu import Item, Menu
from .page import DIM, Button, Page, clip
from .play import Play
from .replay import Replay
from .reviewing import Reviewing

PAGE = 100
"""Games are read from the store this many at a time."""


class History(Screen):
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
        heading = f"  {LISTING_HEADING}" if self.menu.items else "No games yet."
        self.menu.draw(page, page.paragraph(room, clip(heading, room.width), DIM))

    def status(self) -> Text:
        return [(DIM, "`minigames export NUMBER` writes a game to a file.")]

    def key(self, key: str) -> None:
        shell = self.shell
        listing = self.menu.current.about if self.menu.current else None
        if key in ("s", "tab"):
            shell.push(Reader(shell, "Statistics", "\n".join(statistics(shell.registry, shell.store))))
        elif key == "r" and isinstance(listing, Listing):
            self._open(Reviewing, listing.id)
        elif key == "c" and isinstance(listing, Listing):
            shell.switch(Play(shell, Session(shell.registry, shell.store, listing.id)))
        elif not self.menu.key(key):
            super().key(key)
        elif self.menu.index > len(self.menu.items) - PAGE // 2:
            self._read_more()

    def _read_more(self) -> None:
        items = [
            Item(
                listing_line(self.shell.registry, listing),
                partial(self._open, Replay, listing.id),
                about=listing,
            )
            for listing in self.shell.store.listings(PAGE, len(self.menu.items))
        ]
        self.menu.fill([*self.menu.items, *items])

    def _open(self, screen: type[Replay], id: int) -> None:
        _, record = self.shell.store.load(id)
        self.shell.push(screen(self.shell, reopen(self.shell.registry, id, record)))
