"""The offer of lessons to someone who chooses a game for the first time."""

from functools import partial

from minigames import plural

from ....plugins.registry import InstalledGame
from ...text.labels import label_for
from ..app import Shell
from .dialogs import Dialog
from .menu import Item
from .training_offer import training_items


def choose_game(shell: Shell, installed: InstalledGame) -> None:
    """Open the new-game form, unless the game is new to the player and has lessons."""
    game, store = installed.game, shell.store
    is_new = not (
        store.player.has_played(game.progress_key) or store.player.preference(f"form {game.progress_key}")
    )
    if not (
        is_new and game.levels and (steps := shell.registry.series(game, store.player.profile(), "lessons"))
    ):
        shell.open.new_game(installed)
        return
    items = [
        Item("Play now", partial(_play_now, shell, installed), f"against {label_for(game.levels[0].id)}"),
        Item("Learn to play", partial(shell.open.lessons, installed), plural(len(steps), "short step")),
        Item("Set up a game", partial(shell.open.new_game, installed), "level, rules, clock"),
    ]
    options = installed.preset_options()
    items += [
        item._replace(aside="it is untrained")
        for item in training_items(shell, installed.under(options), options)
    ]
    shell.push(Dialog(shell, f"New to {game.title}?", game.help.split("\n\n")[0], items, width=60))


def _play_now(shell: Shell, installed: InstalledGame) -> None:
    from ....play.new_game import new_match  # imported here to keep the home screen quick

    shell.open.begin(new_match(shell.registry, installed, installed.preset_options()))
