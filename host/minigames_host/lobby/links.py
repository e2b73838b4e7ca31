"""How players reach a server: by `ssh`, and by links into its web door. `server/web/links.py` reads those."""

from urllib.parse import quote, urlsplit

from minigames.options import typed_value

from ..play.new_game import HUMAN
from ..plugins.registry import Registry
from ..storage.database import Database
from ..storage.invitations import Invitation
from ..storage.players import Player
from ..storage.schema import DEFAULT_PLAYER

WEB_ADDRESS, SSH_ADDRESS = "web address", "ssh address"
DEFAULT_SSH_PORT = 2222
UNKNOWN_HOST = "HOST"


def set_addresses(database: Database, ssh: tuple[str, int], web_url: str) -> None:
    """The server notes them at each start, for the operator's commands and the sessions."""
    operator = Player(database, DEFAULT_PLAYER)
    operator.set_preference(WEB_ADDRESS, web_url)
    operator.set_preference(SSH_ADDRESS, ssh)


def reachable_host(bound: str, web_url: str) -> str:
    """The name by which players reach a door that listens on `bound`. Only the web door's address can tell more."""
    if bound not in ("0.0.0.0", "::"):
        return bound
    return urlsplit(web_url).hostname or UNKNOWN_HOST


def ssh_command(database: Database, code: str) -> str:
    """The command that spends an invite code."""
    bound, port = Player(database, DEFAULT_PLAYER).preference(SSH_ADDRESS) or (UNKNOWN_HOST, DEFAULT_SSH_PORT)
    return f"ssh -p {port} {code}@{reachable_host(bound, web_address(database))}"


def web_address(database: Database) -> str:
    """Empty with no web door."""
    return str(Player(database, DEFAULT_PLAYER).preference(WEB_ADDRESS) or "")


def invite_link(database: Database, code: str) -> str | None:
    """The code is the link's fragment, which a browser sends to no server, so no proxy logs it."""
    return f"{address}/#{code}" if (address := web_address(database)) else None


def link_path(*parts: object) -> str:
    return "/" + "/".join(quote(str(part), safe="") for part in parts)


def invitation_path(registry: Registry, invitation: Invitation) -> str:
    """A room's link has the terms too, since a seat there lapses when its player disconnects."""
    if not invitation.room:
        return link_path("invitation", invitation.id)
    header, installed = invitation.header, registry.game(invitation.header.game)
    usual = installed.configure(installed.preset_options())[1]
    terms = [f"clock={header.clock}"] if header.clock else []
    terms += [
        f"option={name}={typed_value(value)}"
        for name, value in header.options.items()
        if value != usual.get(name)
    ]
    if len(header.people) < len(header.seats):
        terms.append("seats=" + ",".join(seat.opponent or HUMAN for seat in header.seats))
    if header.unrated == "choice":
        terms.append("unrated")
    if invitation.private:
        terms.append("private")
    query = "&".join(quote(term, safe="=+,") for term in terms)
    return link_path("room", header.game, invitation.room) + (f"?{query}" if query else "")
