"""`minigames invite`, for whoever runs a server."""

import json
import time
from datetime import UTC, datetime
from typing import Any

import click

from ..errors import HostError
from ..lobby.links import UNKNOWN_HOST, invite_link, ssh_command
from ..storage.accounts import Accounts
from ..storage.invite_codes import InviteCode, InviteCodes
from ..storage.records import DAY
from . import Host, pass_host
from .arguments import NumberRange
from .output import say, show_qr_code
from .players import reserve_computer_names


@click.command()
@click.argument("words", metavar="[NAME]", nargs=-1)
@click.option(
    "--days", type=NumberRange(1e-6, 365), default=7, metavar="N", help="How long it works. By default 7."
)
@click.option(
    "--add-key", is_flag=True, help="Let NAME, who has logged in before, enrol another key or browser."
)
@click.option("--list", "lists", is_flag=True, help="List the codes that still work.")
@click.option(
    "--revoke", metavar="CODE", help="Cancel a code. Its number, or its player's name, will do too."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@pass_host
def invite(
    host: Host,
    words: tuple[str, ...],
    days: float,
    add_key: bool,
    lists: bool,
    revoke: str | None,
    as_json: bool,
) -> None:
    """Make a code that lets one newcomer into your server, once. With a web door, it comes as a link too.

    With a NAME the player exists at once, and can be invited to games before their first login.
    """
    codes, name = InviteCodes(host.server_store.database), " ".join(words)
    if sum([bool(words or add_key), lists, revoke is not None]) > 1:
        raise click.UsageError("Give one of NAME, --list and --revoke.")
    if lists:
        lines = [f"{one.id:>4}  until {_when(one)}  {one.name or 'a new player'}" for one in codes.all()]
        say(
            *[json.dumps([*map(_as_json, codes.all())])]
            if as_json
            else lines or ["No code is waiting to be used."]
        )
    elif revoke is not None:
        revoked = codes.revoke(revoke)
        say(json.dumps(_as_json(revoked)) if as_json else f"Code {revoked.id} is revoked.")
    else:
        if words:
            reserve_computer_names(host.registry)
        with host.store.transaction():
            code, made = codes.make(days * DAY, _player(host, name, add_key) if words or add_key else None)
        link, ssh = invite_link(host.store.database, code), ssh_command(host.store.database, code)
        if as_json:
            say(json.dumps({"code": code, "ssh": ssh, **({"url": link} if link else {}), **_as_json(made)}))
            return
        say(f"This code lets {made.name or 'one new player'} in, once, until {_when(made)}:", "")
        if link:
            show_qr_code(link)
            say(f"    {link}", "", "Or over SSH:", "")
        say(f"    {ssh}")
        if ssh.endswith(UNKNOWN_HOST):
            say("", f"Put your server's address in place of {UNKNOWN_HOST}.")


def _player(host: Host, name: str, add_key: bool) -> int:
    """Two people may share a first name, so an account that is in use gets a new key only if that is asked for."""
    accounts = Accounts(host.store.database)
    if add_key and not name:
        raise click.UsageError("Give the NAME of the player who needs another key.")
    try:
        account = accounts.named(name)
    except HostError:
        if add_key:
            raise
        return accounts.add(name)
    if account.last_login and not add_key:
        raise HostError(
            f"{account.name} plays here already. Choose another name, or give --add-key if it is the same person"
        )
    return account.id


def _when(code: InviteCode) -> str:
    return time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(code.expires))


def _as_json(code: InviteCode) -> dict[str, Any]:
    expires = datetime.fromtimestamp(code.expires, UTC).isoformat(timespec="seconds")
    return {"id": code.id, "name": code.name, "expires": expires}
