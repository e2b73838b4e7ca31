"""For whoever runs a server: `minigames players` and `minigames backup`. Both work while it runs."""

import time
from pathlib import Path

import click

from minigames import Profile
from minigames.views.canvas import cells

from ..config.text_files import replacing
from ..errors import HostError, printable, shorten
from ..plugins.registry import Registry
from ..storage.accounts import Accounts, reserve_names
from ..storage.invitations import Invitations
from ..storage.players import LONGEST_NAME
from . import Host, pass_host
from .output import say

VETERAN = 1 << 30
"""Prestige and wins that no rival can ask more than."""


def reserve_computer_names(registry: Registry) -> None:
    """Keep players from passing for any installed game's levels, other opponents or rivals."""
    profiles = Profile(), Profile(prestige=VETERAN, wins=dict.fromkeys(registry.by_progress_key, VETERAN))
    for installed in registry.games.values():
        game = installed.game
        for levels in (game.levels, *(preset.levels or () for preset in game.presets)):
            reserve_names(level.id for level in levels)
        for id, (opponent, _) in registry.opponents(installed).items():
            reserve_names([id, opponent.title])
        for profile in profiles:
            reserve_names(rival.challenger for rival, _ in registry.challenges(game, profile))


@click.group(invoke_without_command=True)
@click.pass_context
def players(context: click.Context) -> None:
    """List, rename and ban a server's players.

    PLAYER is a name, in any case, or a key's fingerprint. With no command, list them.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_)


@players.command("list")
@pass_host
def list_(host: Host) -> None:
    """List everyone who has logged in or been invited by name, with their keys."""
    click.echo(f"{'Name':<{LONGEST_NAME}}  {'Last login':<16}  {'State':<9}  Key")
    accounts = Accounts(host.store_for_reading().database)
    for account in accounts.all():
        name = printable(account.name) + " " * (LONGEST_NAME - len(cells(account.name)))
        last = (
            time.strftime("%Y-%m-%d %H:%M", time.localtime(account.last_login))
            if account.last_login
            else "never"
        )
        state = "banned" if account.banned else "connected" if account.connected else ""
        lead = f"{name}  {last:<16}  {state:<9}"
        click.echo(f"{lead}  {account.fingerprint}".rstrip())
        for key in accounts.list_keys(account.id)[1:]:
            click.echo(f"{' ' * len(cells(lead))}  {key.fingerprint}")


@players.command()
@click.argument("player")
@click.argument("name")
@pass_host
def rename(host: Host, player: str, name: str) -> None:
    """Give PLAYER another NAME."""
    reserve_computer_names(host.registry)
    accounts = Accounts(host.server_store.database)
    account = accounts.named(player)
    say(f"{account.name} is now called {accounts.rename(account.id, name)}.")


@players.command()
@click.argument("player")
@pass_host
def ban(host: Host, player: str) -> None:
    """Disconnect PLAYER and refuse their keys. Their games are kept."""
    accounts, invitations = Accounts(host.server_store.database), Invitations(host.store.database)
    with host.store.transaction():
        account = accounts.named(player)
        accounts.set_banned(account.id, True)
        invitations.vacate_all(account.id, only_urgent=False)
    say(f"{account.name} is banned.")


@players.command()
@click.argument("player")
@pass_host
def unban(host: Host, player: str) -> None:
    """Let PLAYER log in again."""
    accounts = Accounts(host.store.database)
    account = accounts.named(player)
    accounts.set_banned(account.id, False)
    say(f"{account.name} can log in again.")


@players.command()
@click.argument("fingerprint")
@pass_host
def remove_key(host: Host, fingerprint: str) -> None:
    """Take a lost key away from its player, who keeps their name and games."""
    accounts = Accounts(host.store.database)
    if (key := accounts.key(fingerprint.strip())) is None:
        raise HostError(f"no player has a key with the fingerprint '{shorten(fingerprint)}'")
    accounts.remove_key(key.fingerprint)
    say(f"That key no longer belongs to {accounts.get(key.player).name}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@pass_host
def backup(host: Host, file: Path, force: bool) -> None:
    """Copy the store to FILE, even while games are being played."""
    database = host.store_for_reading().database
    if str(file.resolve()) in [f"{database.path.resolve()}{suffix}" for suffix in ("", "-wal", "-shm")]:
        raise HostError(f"{file} is the store itself")
    if file.exists() and not (force and file.is_file()):
        raise HostError(f"{file} exists" + ("; add --force to replace it" if file.is_file() else ""))
    try:
        with replacing(file, private=True) as partial:
            database.copy_to(partial)
    except OSError as error:
        raise HostError(f"cannot write {file}: {error.strerror}") from None
    say(f"The store is copied to {file}.")
