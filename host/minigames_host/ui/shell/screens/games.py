"""The list of the games that are not the main ones. Typing narrows it, and finds the main ones too."""

from minigames import Rect, Text
from minigames.data import spelling

from ....plugins.registry import InstalledGame
from ..app import Screen, Shell
from ..page import DIM, Button, Page, key_help
from ..widgets.game_details import GameDetails
from ..widgets.menu import Menu
from ..widgets.text_input import TextInput

WIDEST, TALLEST, WIDE = 96, 34, 64
LONGEST_SEARCH = 40


class GamesScreen(Screen):
    idle = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu, self._details = Menu(), GameDetails(shell)
        self._search = TextInput(longest=LONGEST_SEARCH)

    def shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        wanted, games = spelling(self._search.text), self.shell.registry.games.values()
        if wanted:
            found = [
                one for one in games if wanted in spelling(one.game.title) or wanted in spelling(one.game.id)
            ]
            found.sort(key=lambda one: not spelling(one.game.title).startswith(wanted))
        else:
            found = [one for one in games if not one.is_main]
        self.menu.fill([self._details.item(one) for one in found])

    def draw(self, page: Page) -> None:
        area = page.centred(WIDEST, TALLEST)
        left = area.width * 2 // 5 + 4 if page.width >= WIDE else area.width
        room = page.box(area._replace(width=left), "More games")
        self.menu.draw(page, room)
        chosen = self.menu.current.about if self.menu.current else None
        if not chosen:
            page.paragraph(room, "No game has that name.", DIM)
        if left < area.width:
            panel = Rect(area.x + left, area.y, area.width - left, area.height)
            keys = [
                Button("Arrows", "choose"),
                Button("Enter", "open"),
                Button("Esc", "back", self.shell.pop),
            ]
            room = page.buttons(page.box(panel, self.menu.current.label if self.menu.current else ""), keys)
            if isinstance(chosen, InstalledGame):
                self._details.draw(page, room, chosen, with_picture=True)

    def status(self) -> Text:
        if not self._search.text:
            return [(DIM, "Type to find a game.")]
        return [(DIM, "Find: "), *self._search.fragments(LONGEST_SEARCH + 2)]

    def help(self) -> Text:
        return key_help(
            "",
            ("Arrows", "choose; or point with the mouse"),
            ("Letters", "find a game by its name"),
            ("Enter", "open the game"),
            ("Esc", "go back"),
        )

    def key(self, key: str) -> None:
        if self.menu.key(key):
            return
        if self._search.key(key):
            self._search_again()
        else:
            super().key(key)

    def paste(self, text: str) -> None:
        self._search.insert(" ".join(text.split()))
        self._search_again()

    def _search_again(self) -> None:
        self.refresh()
        self.menu.select(0)
