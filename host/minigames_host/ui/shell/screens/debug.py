"""The debug menu, which shows the games' weights and triggers their challenges."""

from functools import partial

from minigames import Text

from ....progress.challenges import Weight
from ..app import Screen, Shell
from ..page import DIM, Page, below, key_help
from ..widgets.menu import Item, Menu


class DebugScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()

    def shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        weights = self.shell.challenges.weights()
        total = sum(weight.value for weight in weights) or 1
        items = []
        for weight in weights:
            share = weight.excluded_because or f"weight {weight.value:g}, {weight.value / total:.0%} of draws"
            items.append(
                Item(weight.installed.game.title, partial(self._trigger, weight), share, weight.installed)
            )
            items += [Item(f"      ×{factor:g} from {plugin}") for plugin, factor in weight.factors]
        self.menu.fill(items)

    def draw(self, page: Page) -> None:
        room = page.box(page.centred(76, 23), "Debug: challenges")
        room = page.paragraph(room, "Each game's weight is 1, times each plugin's factor.", DIM)
        self.menu.draw(page, below(room, 1))

    def status(self) -> Text:
        return [(DIM, "Enter triggers the game's challenge. Esc goes back.")]

    def help(self) -> Text:
        return key_help(
            "A game's weight is its share of the challenges that arrive.",
            ("Arrows", "choose a game"),
            ("Enter", "trigger its challenge now"),
            ("Esc", "go back"),
        )

    def key(self, key: str) -> None:
        if not self.menu.key(key):
            super().key(key)

    def _trigger(self, weight: Weight) -> None:
        self.shell.open.challenge(self.shell.challenges.create_offer(weight.installed))
