"""Joining, signing out, and linking another device. Each is a POST, so fetching a link changes nothing."""

import json
from typing import Any

import segno
from aiohttp import web

from ...errors import HostError
from ...storage.accounts import Accounts
from ...storage.database import Database
from ...storage.invite_codes import NOT_VALID, InviteCodes
from ...storage.players import LONGEST_NAME
from ...ui.text.labels import sentence
from .. import server_log
from ..connection import Connections
from .command_output import output_of
from .site import Site
from .terminal import NO_TERMINAL
from .visitors import ADDRESS, Visitors, fingerprint_of, new_token

NOT_INVITED = "this server admits only invited players; ask whoever runs it for a link"


class SigningIn:
    def __init__(self, site: Site, connections: Connections, visitors: Visitors, database: Database) -> None:
        self._site, self._connections, self._visitors = site, connections, visitors
        self._services, self._admission = connections.services, connections.admission
        self._accounts, self._codes = Accounts(database), InviteCodes(database)

    async def visit(self, request: web.Request) -> web.Response:
        """What the page needs to know first: who this is, and what the code in its link would do."""
        code = (await _fields(request)).get("code", "")
        visitor, found = self._visitors.find(request), self._codes.find(code)
        answer: dict[str, Any] = {
            "open": self._services.keys is None,
            "longestName": LONGEST_NAME,
            "publicPages": self._site.has_public_pages,
            "problem": sentence(NOT_VALID) if code and not found else "",
        }
        if found:
            is_new = not (found.player and self._accounts.get(found.player).last_login)
            answer["invitation"] = {"name": found.name or "", "isNew": is_new}
        if visitor:
            keys = self._accounts.list_keys(visitor.account.id)
            answer["player"] = {"name": visitor.account.name, "hasOtherKeys": len(keys) > 1}
        response = web.json_response(answer)
        if visitor:
            self._visitors.remember(response, visitor.token)
        return response

    async def join(self, request: web.Request) -> web.Response:
        """The token is always made here, so that nobody can plant one that they know."""
        fields, address, token = await _fields(request), request[ADDRESS], new_token()
        if visitor := self._visitors.find(request):
            raise HostError(f"this browser is signed in as {visitor.account.name}; sign out first")
        code, login = fields.get("code", ""), self._admission.login(fingerprint_of(token), address)
        try:
            if not login.is_admitted:
                if (restrictions := self._admission.of_code(code, login.fingerprint, address)) is None:
                    raise HostError(NOT_VALID if code else NOT_INVITED)
                if restrictions.get("no-pty"):
                    raise HostError(NO_TERMINAL)
            login = login._replace(code=code, name=fields.get("name", ""))
            account = await self._services.bookkeeper.enrol(login, is_busy=self._services.is_busy)
        except HostError:
            server_log.info("A browser at %s failed to join", address)
            raise
        server_log.info("%r linked a browser at %s, as %s", account.name, address, login.fingerprint)
        response = web.json_response({})
        self._visitors.remember(response, token)
        return response

    async def sign_out(self, request: web.Request) -> web.Response:
        """The key goes, so that a copy of the cookie is worth nothing, and its sessions end."""
        if visitor := self._visitors.find(request):
            await self._services.bookkeeper.remove_key(visitor.fingerprint)
        response = web.json_response({})
        self._visitors.remember(response, "")
        return response

    async def link_device(self, request: web.Request) -> web.Response:
        visitor = self._visitors.require(request)
        with await output_of(self._connections, visitor, "keys", "add", "--json") as output:
            made = json.load(output)
        picture = segno.make_qr(made["url"]).svg_data_uri(scale=6, light="#fff")
        return web.json_response({**made, "picture": picture})


async def _fields(request: web.Request) -> dict[str, str]:
    try:
        fields = json.loads(await request.read())
    except (ValueError, RecursionError):
        fields = None
    if not (isinstance(fields, dict) and all(isinstance(value, str) for value in fields.values())):
        raise web.HTTPBadRequest(text="The request must be a JSON object of strings.")
    return {name: value.encode(errors="replace").decode() for name, value in fields.items()}
