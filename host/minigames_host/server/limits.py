"""What a server allows."""

import os
import time

from attrs import frozen

LARGEST_TERMINAL = (500, 200)
"""Columns and rows."""
LONGEST_COMMAND = 4000
SESSIONS_PER_CONNECTION = 4
SESSIONS_PER_PLAYER = 12
SEARCHES_PER_PLAYER = 4
PENDING_LOGINS = 400
LOGIN_ATTEMPTS = 20
"""An agent offers each of its keys in turn, and each counts."""
INPUT_RATE, INPUT_BURST = 4 << 10, 64 << 10
"""The bytes that a player may type each second, and at once."""
PROTOCOL_OVERHEAD = 8
"""A connection may carry this many times more bytes than that, since each key press takes a whole packet."""
DEFAULT_PER_ADDRESS = 50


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


class TokenBucket:
    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._counted_at = burst, time.monotonic()

    def take(self, amount: int) -> bool:
        """Whether this much more is within the limit."""
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate) - amount
        self._counted_at = now
        return self._tokens >= 0
