"""The dialog in which a challenge is accepted or declined."""

from functools import partial

from ....progress.challenges import Offer, options_of
from ....progress.rivals import rivalry_with
from ...text.labels import option_text
from ...text.progress import level_text, rival_introduction
from ..app import Shell
from ..page import BOLD, DIM
from ..widgets.dialogs import Dialog, do_nothing
from ..widgets.menu import Item


def challenge_dialog(shell: Shell, offer: Offer) -> Dialog:
    def accept(level: str) -> None:
        shell.open.play(shell.challenges.accept(offer, level))

    def decline() -> None:
        shell.challenges.decline(offer)
        shell.screens[-1].refresh()

    # Only options with listed choices are worth reading. A starting position is left for the board to show.
    installed, options = shell.registry.game(offer.game.id), offer.challenge.options
    installed = installed.under(options_of(installed, offer.challenge))
    preset = installed.preset
    named = preset.options if preset else {}
    listed = [field for field in installed.option_fields() if field.choices and field.name not in named]
    own = [option_text(field, options[field.name]) for field in listed if field.name in options]
    terms = ", ".join([f"Rules: {preset.title}", *own] if preset else own)
    text = [
        (BOLD, offer.challenge.challenger),
        ("", f"\n{offer.challenge.text}\n\n"),
        ("", f"{rival_introduction(rivalry_with(shell.store, offer.game, offer.challenge))}\n"),
        (DIM, f"{terms}\n" if terms else ""),
        (DIM, "A win pays, unless you use undo or a hint."),
    ]
    levels = [
        Item(
            f"Accept: {level_text(installed, level.id)}",
            partial(accept, level.id),
            f"+{level.reward} prestige",
        )
        for level in offer.game.levels
    ]
    items = [*levels, Item("Decide later", do_nothing), Item("Decline", decline)]
    return Dialog(shell, f"Challenge at {offer.game.title}", text, items, width=72)
