"""The challenge menu, and the debug menu that summons challenges."""

from functools import partial

from minigames import Text

from ..challenges import Offer, Weight
from ..wording import spoken
from .app import Screen, Shell
from .dialogs import Dialog, nothing
from .menu import Item, Menu
from .page import BOLD, DIM, Page, below
from .play import Play


def offer_dialog(shell: Shell, offer: Offer) -> Dialog:
    def accept(level: str) -> None:
        shell.switch(Play(shell, shell.challenges.accept(offer, level)))

    def decline() -> None:
        shell.challenges.decline(offer)
        shell.screens[-1].refresh()

    # Only options with listed choices mean anything to read; a position is for the board to show.
    listed = [field.name for field in shell.registry.entry(offer.game.id).option_fields() if field.choices]
    options = offer.challenge.options
    terms = ", ".join(
        f"{spoken(name)}: {spoken(str(options[name])).lower()}" for name in listed if name in options
    )
    text = [
        (BOLD, offer.challenge.challenger),
        ("", f"\n{offer.challenge.text}\n\n"),
        (DIM, f"{terms}\n" if terms else ""),
        (DIM, "A win pays, unless you use undo or a hint."),
    ]
    levels = [
        Item(f"Accept: {spoken(level.id)}", partial(accept, level.id), f"+{level.reward} prestige")
        for level in offer.game.levels
    ]
    items = [*levels, Item("Decide later", nothing), Item("Decline", decline)]
    return Dialog(shell, f"Challenge at {offer.game.title}", text, items, width=60)


class Debug(Screen):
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
            share = weight.barred or f"weight {weight.value:g}, {weight.value / total:.0%} of draws"
            items.append(Item(weight.entry.game.title, partial(self._summon, weight), share, weight.entry))
            items += [Item(f"      ×{factor:g} from {plugin}") for plugin, factor in weight.factors]
        self.menu.fill(items)

    def draw(self, page: Page) -> None:
        room = page.box(page.centred(76, 23), "Debug: challenges")
        room = page.paragraph(room, "Each game's weight is 1, times each plugin's factor.", DIM)
        self.menu.draw(page, below(room, 1))

    def status(self) -> Text:
        return [(DIM, "Enter triggers the game's challenge. Esc goes back.")]

    def key(self, key: str) -> None:
        if not self.menu.key(key):
            super().key(key)

    def _summon(self, weight: Weight) -> None:
        self.shell.push(offer_dialog(self.shell, self.shell.challenges.summon(weight.entry)))
