"""The actions that Find offers besides the home screen's own, and how it ranks them all."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from minigames.data import spelling

from ....plugins.registry import InstalledGame
from ...text.history import IMPORT_ADVICE, statistics
from ..app import Shell
from .dialogs import Dialog, TextViewer
from .home_items import HELP
from .menu import Item
from .training_offer import ABOUT, training_items

SHORTEST_WORD = 3
"""Fewer letters than this are looked for only in names, since nearly every description has them."""
IMPORT = f"{IMPORT_ADVICE}\n\nTo open one game or position, paste its text on the home screen."


def further_items(shell: Shell) -> list[Item]:
    """Those that are otherwise reached through another screen."""
    games = list(shell.registry.games.values())
    items = [
        Item(
            "Hot-seat",
            partial(_choose, shell, "Hot-seat", games, partial(shell.open.new_game, hot_seat=True)),
            about="Play a friend, taking turns at this keyboard.",
        ),
        Item(
            "Analysis board",
            partial(_choose, shell, "Analysis board", games, partial(_analyse, shell)),
            about="Analyse from the start, or set up a position, with the engine's help.",
        ),
        Item(
            "Statistics",
            partial(_show_statistics, shell),
            about="Your results by game and level, and best scores.",
        ),
        Item(
            "Review a game",
            shell.open.history,
            about="Choose a game in History and press r, and the coach finds its mistakes.",
        ),
        Item(
            "Help",
            partial(shell.open.help, HELP),
            about="The keys of the home screen. ? gives help on any screen.",
        ),
    ]
    if not shell.lobby:
        items += [
            Item("Import games", lambda: shell.push(TextViewer(shell, "Import games", IMPORT)), about=IMPORT),
            Item("Train the computer", partial(_choose_training, shell, games), about=ABOUT),
        ]
    for one in games:
        items += [
            Item(
                preset.title,
                partial(shell.open.new_game, one, preset=preset.title),
                one.game.title,
                preset.summary,
            )
            for preset in one.game.presets[1:]
        ]
    return items


def matching(items: Sequence[Item], typed: str) -> list[Item]:
    """Those whose name has the text, the closest first, and then those whose description has its words."""
    wanted = spelling(typed)
    named = [item for item in items if any(wanted in spelling(name) for name in _names(item))]
    named.sort(key=lambda item: (not spelling(item.label).startswith(wanted), spelling(item.label) != wanted))
    if len(wanted) < SHORTEST_WORD:
        return named
    words = [re.compile(rf"\b{re.escape(word)}", re.IGNORECASE) for word in typed.split()]
    described = [item for item in items if all(word.search(_description(item)) for word in words)]
    return named + [item for item in described if item not in named]


def _names(item: Item) -> list[str]:
    return [item.label, item.about.game.id] if isinstance(item.about, InstalledGame) else [item.label]


def _description(item: Item) -> str:
    about = item.about.game.summary if isinstance(item.about, InstalledGame) else item.about
    return f"{item.label} {about if isinstance(about, str) else ''}"


def _choose(
    shell: Shell, title: str, games: Sequence[InstalledGame], begin: Callable[[InstalledGame], object]
) -> None:
    shell.push(Dialog(shell, title, "", [Item(one.game.title, partial(begin, one)) for one in games]))


def _analyse(shell: Shell, installed: InstalledGame) -> None:
    from ....library.tracing import default_match  # the list does not need it

    shell.open.analyse(default_match(installed))


def _show_statistics(shell: Shell) -> None:
    shell.push(TextViewer(shell, "Statistics", "\n".join(statistics(shell.registry, shell.store.player))))


def _choose_training(shell: Shell, games: Sequence[InstalledGame]) -> None:
    items = [
        item._replace(label=one.game.title)
        for one in games
        for item in training_items(shell, one.under(one.preset_options()), one.preset_options())
    ]
    text = "To train a game under other rules, choose those in its new-game form."
    if items:
        shell.push(Dialog(shell, "Train the computer", text, items))
    else:
        shell.push(
            TextViewer(shell, "Train the computer", f"No game needs training at its usual rules. {text}")
        )
