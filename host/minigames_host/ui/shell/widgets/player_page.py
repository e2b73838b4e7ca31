"""Another player's page: their ratings, and the score against them."""

from functools import partial

from ....errors import HostError
from ....lobby.lobby import Lobby
from ....plugins.registry import InstalledGame
from ...text.players import player_lines
from ..app import Shell
from .dialogs import Dialog, do_nothing
from .menu import Item


def show_player(shell: Shell, lobby: Lobby, player: int) -> None:
    account, muted = lobby.accounts.get(player), player in lobby.messages.muted()
    items = [
        Item("Invite to a game", partial(choose_game, shell, account.name)),
        Item(
            "Unmute" if muted else "Mute",
            partial(lobby.set_muted, account.name, not muted),
            "chat and invitations",
        ),
    ]
    text = "\n".join(player_lines(lobby, account))
    shell.push(
        Dialog(shell, account.name, text, [Item("Close", do_nothing)] if player == lobby.me else items)
    )


def choose_game(shell: Shell, guest: str | None) -> None:
    """Lead to the form for an invitation to `guest`, or with none, for a tournament."""
    open = shell.open.new_tournament if guest is None else partial(shell.open.new_game, guest=guest)
    games = [game for game in shell.registry.games.values() if guest is None or not _is_solo(game)]
    items = [Item(game.game.title, partial(open, game)) for game in games]
    shell.push(Dialog(shell, "Which game?", "", items))


def _is_solo(installed: InstalledGame) -> bool:
    presets = [preset.options for preset in installed.game.presets] or [{}]
    try:
        return all(len(installed.configure(options)[0].seats) == 1 for options in presets)
    except HostError:  # the form will say what is wrong
        return False
