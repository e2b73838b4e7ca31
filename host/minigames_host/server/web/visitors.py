"""Who a request comes from. A browser's key is a random token in a cookie, and only its hash is stored."""

import base64
import secrets
from hashlib import sha256
from typing import NamedTuple

from aiohttp import web

from ...storage.accounts import Account, Accounts
from ..admission import Admission, Restrictions
from .site import Site

TOKEN_BYTES = 32
COOKIE_DAYS = 400
"""The most that browsers allow. Each visit begins them afresh."""
ADDRESS = web.RequestKey("address", str)
"""The client's own address, even behind a proxy."""


class Visitor(NamedTuple):
    token: str
    account: Account
    address: str
    restrictions: Restrictions
    """Those of the SSH key that linked this browser, if one did."""

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.token)


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def fingerprint_of(token: str) -> str:
    digest = sha256(token.encode(errors="replace")).digest()
    return "browser:" + base64.b64encode(digest).decode().rstrip("=")


class Visitors:
    def __init__(self, site: Site, admission: Admission, accounts: Accounts) -> None:
        self._site, self._admission, self._accounts = site, admission, accounts
        # Browsers share a cookie among a host's ports. The prefix keeps other hosts of the domain from setting it.
        self._cookie = f"{'__Host-' if site.is_secure else ''}minigames-{site.port}"

    def find(self, request: web.Request) -> Visitor | None:
        token, address = request.cookies.get(self._cookie, ""), request[ADDRESS]
        key = self._accounts.key(fingerprint_of(token))
        if key is None or (restrictions := self._admission.of_key(key.fingerprint, address)) is None:
            return None
        return Visitor(token, self._accounts.get(key.player), address, restrictions)

    def require(self, request: web.Request) -> Visitor:
        if (visitor := self.find(request)) is None:
            raise web.HTTPUnauthorized(text="This browser is not signed in.")
        return visitor

    def remember(self, response: web.Response, token: str) -> None:
        """An empty token makes the browser forget its own."""
        response.set_cookie(
            self._cookie,
            token,
            max_age=COOKIE_DAYS * 86400 if token else 0,
            secure=self._site.is_secure,
            httponly=True,
            samesite="Strict",
        )
