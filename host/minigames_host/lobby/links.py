"""Links into a server's web door. `server/web/links.py` turns them back into commands."""

from urllib.parse import quote

from minigames.options import typed_value

from ..play.new_game import HUMAN
from ..plugins.registry import Registry
from ..storage.database import Database
from ..storage.invitations import Invitation
from ..storage.players import Player
from ..storage.schema import DEFAULT_PLAYER

WEB_ADDRESS = "web address"


def set_web_address(database: Database, url: str) -> None:
    """The server notes it at each start, for the operator's commands and the sessions. Empty with no web door."""
    Player(database, DEFAULT_PLAYER).set_preference(WEB_ADDRESS, url)


def web_address(database: Database) -> str:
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
