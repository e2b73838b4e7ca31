"""What a server allows."""

import os
import time
from ipaddress import IPv4Address, IPv6Address, ip_address

from attrs import frozen

LARGEST_TERMINAL = (500, 200)
"""Columns and rows."""
LONGEST_COMMAND = 4000
SESSIONS_PER_CONNECTION = 4
SESSIONS_PER_PLAYER = 12
SEARCHES_PER_PLAYER = 4
PENDING_LOGINS = 400
WEB_SOCKETS, WEB_SOCKETS_PER_BROWSER = 1000, 6
"""The web door's sockets that carry no session: in all, and for each connection that an address may have."""
REQUEST_RATE, REQUEST_BURST = 1, 30
"""The requests to the web door each second, and at once, for each connection that an address may have."""
JOIN_COST = 10
"""An attempt to join counts as this many requests."""
LOGIN_ATTEMPTS = 20
"""An agent offers each of its keys in turn, and each counts."""
INPUT_RATE, INPUT_BURST = 4 << 10, 64 << 10
"""The bytes that a player may type each second, and at once."""
PROTOCOL_OVERHEAD = 8
"""A connection may carry this many times more bytes than that, since each key press takes a whole packet."""
DEFAULT_PER_ADDRESS = 50
KEEPALIVE_INTERVAL, KEEPALIVE_MISSES = 30, 4
"""A silent client is asked for a sign of life after this many seconds, and dropped after so many go unanswered."""


@frozen(kw_only=True)
class Limits:
    connections: int = 400
    per_address: int | None = None
    """None stands for the default, which spares loopback, since a proxy's clients all come from there."""
    login_seconds: float = 30
    idle_minutes: float = 60
    invitations: int = 5
    quota_mb: float = 20
    load_percent: float = 70
    """Newcomers are refused while the sessions use more than this share of the cores."""
    searches: int = max(2, os.cpu_count() or 1)

    def most_from(self, address: str) -> int | None:
        """How many connections one address may have. None for any number."""
        return self.per_address or (None if plain_address(address).is_loopback else DEFAULT_PER_ADDRESS)


def plain_address(address: str) -> IPv4Address | IPv6Address:
    """A socket or a proxy that listens on IPv6 may write an IPv4 address in that form."""
    parsed = ip_address(address.partition("%")[0])
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def network_of(address: str) -> bytes:
    """What counts as one address. One subscriber usually has a whole /64 of IPv6 addresses."""
    return plain_address(address).packed[:8]


class TokenBucket:
    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._counted_at = burst, time.monotonic()

    def take(self, amount: int) -> bool:
        """Whether this much more is within the limit."""
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now
        if amount > self._tokens:
            return False
        self._tokens -= amount
        return True
