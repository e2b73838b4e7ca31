"""The list of the games that are not the main ones. Typing finds any game, preset or action."""

from functools import cached_property, partial

from minigames import Rect, Text
from minigames.data import spelling

from ....plugins.registry import InstalledGame
from ..app import Screen, Shell
from ..page import DIM, Action, Button, Page, key_help
from ..widgets.found_items import further_items, matching
from ..widgets.game_details import GameDetails, draw_paragraphs
from ..widgets.home_items import Description, standing_items, waiting_items
from ..widgets.menu import Item, Menu
from ..widgets.text_input import TextInput

WIDEST, TALLEST, WIDE = 96, 34, 64
LONGEST_SEARCH = 40


class GamesScreen(Screen):
    idle = True

    def __init__(self, shell: Shell, typed: str) -> None:
        super().__init__(shell)
        self.menu, self._details = Menu(), GameDetails(shell)
        self._search = TextInput(longest=LONGEST_SEARCH)
        self._search.insert(typed)

    @cached_property
    def _actions(self) -> list[Item]:
        waiting = waiting_items(self.shell)
        items = [*waiting, *standing_items(self.shell, waiting), *further_items(self.shell)]
        return [item._replace(action=partial(self._act, item.action)) for item in items if item.action]

    def shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        wanted, games = spelling(self._search.text), self.shell.registry.games.values()
        if wanted:
            found = matching([*map(self._details.item, games), *self._actions], self._search.text)
        else:
            found = [self._details.item(one) for one in games if not one.is_main]
        self.menu.fill(found)

    def draw(self, page: Page) -> None:
        area = page.centred(WIDEST, TALLEST)
        left = area.width * 2 // 5 + 4 if page.width >= WIDE else area.width
        room = page.box(area._replace(width=left), "Find" if self._search.text else "More games")
        self.menu.draw(page, room)
        chosen = self.menu.current.about if self.menu.current else None
        if not self.menu.items:
            page.paragraph(room, "Nothing has that name.", DIM)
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
            elif isinstance(chosen, str | Description):
                draw_paragraphs(page, room, chosen if isinstance(chosen, str) else chosen.text)

    def status(self) -> Text:
        if not self._search.text:
            return [(DIM, "Type to find a game or an action.")]
        return [(DIM, "Find: "), *self._search.fragments(LONGEST_SEARCH + 2)]

    def help(self) -> Text:
        return key_help(
            "",
            ("Arrows", "choose; or point with the mouse"),
            ("Letters", "find a game or an action by its name, or by what it does"),
            ("Enter", "open it"),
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

    def _act(self, action: Action) -> None:
        self.shell.pop()
        action()
