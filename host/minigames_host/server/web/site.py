"""Where the web door listens, the address that players know it by, and whose word it takes."""

import re
import ssl
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Self

from attrs import evolve, frozen

from ...errors import HostError, shorten
from ..limits import plain_address

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
USUAL_PORTS = {"http": 80, "https": 443}
URL = re.compile(r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?/*")


@frozen(kw_only=True)
class Site:
    address: tuple[str, int]
    url: str = ""
    """The scheme, host and port that players use. By default those of `address`."""
    tls: ssl.SSLContext | None = None
    proxies: Sequence[IPv4Network | IPv6Network] = ()
    has_public_pages: bool = False

    def __attrs_post_init__(self) -> None:
        """No token may cross a network in the clear."""
        host, is_local = self.address[0], _is_loopback(self.address[0])
        behind_proxy = bool(self.proxies) and self.url.startswith("https:")
        if not (is_local or self.tls or behind_proxy):
            raise HostError(
                f"other machines can reach {host}, so the web door needs TLS: give --web-cert and --web-key, "
                "or name a proxy that has TLS with --web-proxy and --web-url https://NAME"
            )
        if not self.url and host in ("0.0.0.0", "::"):
            raise HostError(
                "give --web-url, the address that players will open, such as https://games.example.org"
            )
        if self.url.startswith("http:") and (self.tls or not _is_loopback(_split(self.url)[1])):
            raise HostError("--web-url must begin with https://, unless it is for this machine alone")
        if self.url.startswith("https:") and not (self.tls or behind_proxy):
            raise HostError("for an https:// address, give --web-cert, or name your proxy with --web-proxy")

    def bound_to(self, port: int) -> Self:
        host = self.address[0]
        own = f"http{'s' if self.tls else ''}://{f'[{host}]' if ':' in host else host}:{port}"
        return evolve(self, address=(host, port), url=self.url or normal_url(own))

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https:")

    @property
    def port(self) -> int:
        """As players see it."""
        return _split(self.url)[2]

    def origin_for(self, host_header: str) -> str | None:
        """The origin of a page that was asked for by this name. None if that is not one of the door's names."""
        scheme, host, port = _split(self.url)
        for name in (host, *(LOOPBACK_NAMES if _is_loopback(host) else ())):
            origin = normal_url(f"{scheme}://{name}:{port}")
            if host_header.lower() in (f"{name}:{port}", origin.partition("//")[2]):
                return origin
        return None

    def is_proxy(self, address: str) -> bool:
        return any(plain_address(address) in network for network in self.proxies)

    def takes_from(self, peer: str) -> bool:
        """Where TLS is a proxy's, nobody may go round the proxy."""
        return bool(self.tls) or self.is_proxy(peer) or plain_address(peer).is_loopback

    def client_address(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Each proxy adds the address that it saw. So the list is read from its end, as far as named proxies wrote it.

        Raises ValueError if one of those wrote something that is no address.
        """
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while hops and self.is_proxy(peer):
            peer = hops.pop()
        return str(plain_address(peer))


def normal_url(text: str) -> str:
    """As a browser writes an origin. Raises HostError for anything else."""
    text = text.strip().lower()
    scheme, host, port = _split(text if "://" in text else f"https://{text}")
    return f"{scheme}://{host}" + ("" if port == USUAL_PORTS[scheme] else f":{port}")


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")  # with none, OpenSSL would ask for one
    except ssl.SSLError:
        raise HostError(
            f"cannot use {certificate}: it must be a certificate in PEM format, and its private key, "
            "with no passphrase, must be in the same file or be given with --web-key"
        ) from None
    except OSError as error:
        raise HostError(f"cannot read the certificate or its key: {error.strerror}") from None
    return context


def _split(url: str) -> tuple[str, str, int]:
    try:
        if (parts := URL.fullmatch(url)) and int(parts["port"] or 0) <= 65535:
            host = parts["host"].encode("idna").decode()
            return parts["scheme"], host, int(parts["port"] or USUAL_PORTS[parts["scheme"]])
    except UnicodeError:
        pass
    raise HostError(f"'{shorten(url)}' is not an address such as https://games.example.org, with no path")


def _is_loopback(host: str) -> bool:
    try:
        return plain_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
