"""The web door's routes, and the checks that every request passes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial
from typing import Self

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from ...errors import HostError
from ...plugins.registry import Registry
from ...storage.accounts import Accounts
from ...storage.database import Database, StoreError
from ...ui.text.labels import sentence
from .. import server_log
from ..connection import Connections
from ..limits import JOIN_COST, LONGEST_COMMAND, REQUEST_BURST, REQUEST_RATE, TokenBucket, network_of
from .downloads import Downloads
from .gate import Gate, listening_socket
from .links import command_for
from .pages import render, static_files
from .public_pages import PublicPages
from .signing_in import SigningIn
from .site import Site
from .terminal import TerminalConnection
from .visitors import ADDRESS, Visitors

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Server": "minigames",
}
SOCKET_PATH, JOIN_PATH = "/socket", "/api/join"
NUMBER = "[0-9]{1,15}"
MOST_BUCKETS = 4096
SHUTDOWN_SECONDS = 1


class WebDoor:
    def __init__(self, site: Site, connections: Connections, registry: Registry, database: Database) -> None:
        self._files = {file.name: file for file in static_files()}
        self._listener = listening_socket(site.address)
        self.site = site = site.bound_to(self._listener.getsockname()[1])
        self._connections, self._limits = connections, connections.services.limits
        self._gate = Gate(site, self._limits, self._listener)
        self._visitors = Visitors(site, connections.admission, Accounts(database))
        self._bucket_of = lru_cache(MOST_BUCKETS)(
            lambda _network, most: TokenBucket(most * REQUEST_RATE, most * REQUEST_BURST)
        )
        app = web.Application(middlewares=[self._guard], client_max_size=LONGEST_COMMAND)
        app.on_response_prepare.append(self._add_headers)
        app.add_routes(self._routes(registry, database))
        # aiohttp logs an odd request by quoting it, and it may hold a token.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL + 1)
        self._runner = web.AppRunner(
            app, access_log=None, auto_decompress=False, shutdown_timeout=SHUTDOWN_SECONDS
        )

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        server = self._runner.server
        assert server
        server.request_handler = partial(_check_expect, server.request_handler)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        await self._runner.cleanup()

    def start_accepting(self) -> "asyncio.Task[None]":
        assert self._runner.server
        return asyncio.create_task(self._gate.accept(self._runner.server))

    def _routes(self, registry: Registry, database: Database) -> list[web.RouteDef]:
        signing_in = SigningIn(self.site, self._connections, self._visitors, database)
        downloads = Downloads(self._connections, self._visitors, self._gate, registry)
        routes = [
            *(web.get(f"/static/{name}", file.serve) for name, file in self._files.items()),
            web.get(SOCKET_PATH, self._terminal, allow_head=False),
            web.post("/api/visit", signing_in.visit),
            web.post(JOIN_PATH, signing_in.join),
            web.post("/api/sign-out", signing_in.sign_out),
            web.post("/api/link-device", signing_in.link_device),
            web.get("/games", downloads.listing, allow_head=False),
            web.get(f"/games/{{which:all|{NUMBER}}}", downloads.file, allow_head=False),
        ]
        if self.site.has_public_pages:
            pages = PublicPages(self._connections.services)
            routes.append(web.get(f"/public/{{kind:game|tournament}}/{{id:{NUMBER}}}", pages.page))
        return [*routes, web.get("/{link:.*}", self._page)]

    async def _page(self, request: web.Request) -> web.Response:
        """Every link gets the same page, whoever asks. It is the page's script that connects."""
        if command_for(request.raw_path) is None:
            raise web.HTTPNotFound(text="There is no such page.")
        return await self._files["index.html"].serve(request)

    async def _terminal(self, request: web.Request) -> web.StreamResponse:
        connection = TerminalConnection(self._connections, self._visitors.require(request), request)
        return await connection.serve(on_upgrade=lambda: self._gate.allow(request, None))

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._check(request)
            return await handler(request)
        except web.HTTPError as error:
            status, reason = error.status, error.text or error.reason
        except StoreError as error:  # its message names a path
            server_log.error("%s", error)
            status, reason = 503, "The server cannot use its store just now. Try again later."
        except HostError as error:
            status, reason = 403, sentence(str(error))
        except ConnectionError:
            raise
        except Exception:
            server_log.exception("A request to the web door failed")
            status, reason = 500, "Something went wrong on the server."
        if request.method == hdrs.METH_POST:
            return web.json_response({"error": reason}, status=status)
        return render("error.html", status=status, reason=reason)

    def _check(self, request: web.Request) -> None:
        """The check of Host defeats DNS rebinding, and that of Origin keeps other sites from acting for a player."""
        if (origin := self.site.origin_for(request.headers.get(hdrs.HOST, ""))) is None:
            raise web.HTTPMisdirectedRequest(text=f"This server's address is {self.site.url}")
        acts = request.method not in (hdrs.METH_GET, hdrs.METH_HEAD) or request.path == SOCKET_PATH
        if acts and request.headers.get(hdrs.ORIGIN) != origin:
            raise web.HTTPForbidden(text=f"Only a page at {origin} may ask for that.")
        try:
            forwarded_for = request.headers.getall(hdrs.X_FORWARDED_FOR, [])
            address = request[ADDRESS] = self.site.client_address(request.remote or "", forwarded_for)
        except ValueError:
            raise web.HTTPBadRequest(text="The proxy's X-Forwarded-For is not a list of addresses.") from None
        most, cost = self._limits.most_from(address), JOIN_COST if request.path == JOIN_PATH else 1
        if most and not self._bucket_of(network_of(address), most).take(cost):
            raise web.HTTPTooManyRequests(
                text="Too many requests have come from your address. Wait a minute."
            )
        self._gate.allow(request, self._limits.login_seconds)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)
        response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")


async def _check_expect(
    handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]], request: web.BaseRequest
) -> web.StreamResponse:
    """aiohttp answers this header before any middleware runs, and fails if it is not ASCII."""
    if not request.headers.get(hdrs.EXPECT, "").isascii():
        raise web.HTTPExpectationFailed
    return await handler(request)
