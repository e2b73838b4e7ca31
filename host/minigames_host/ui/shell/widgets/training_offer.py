"""The offer to train the computer at a game."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from ....plugins.registry import InstalledGame
from ..app import Shell
from .dialogs import Dialog, do_nothing
from .menu import Item

TRAIN = "train"
LENGTHS = {2: "a quick trial", 10: "enough for most games", 60: "for a hard game"}
"""By the minutes."""
ABOUT = (
    "The computer learns these rules by playing itself, on every core. If it ends up stronger, "
    "its levels, hints and reviews use what it has learned."
)


def training_items(shell: Shell, installed: InstalledGame, options: Mapping[str, Any]) -> list[Item]:
    """`installed` is under these options. A server's players get no item, since the cores are not theirs."""
    if shell.lobby or installed.trained or not (installed.can_be_trained and installed.untrained_opponent):
        return []
    return [Item("Train the computer", partial(_offer, shell, installed, options), about=TRAIN)]


def _offer(shell: Shell, installed: InstalledGame, options: Mapping[str, Any]) -> None:
    lengths = [
        Item(f"{minutes} minutes", partial(shell.open.train, installed, options, 60 * minutes), aside)
        for minutes, aside in LENGTHS.items()
    ]
    title = f"Train the computer at {installed.game.title}?"
    shell.push(Dialog(shell, title, ABOUT, [Item("Not now", do_nothing), *lengths], width=60))
