"""Opens the SSH door."""

import asyncssh

from ..connection import Connections
from ..limits import (
    KEEPALIVE_INTERVAL,
    KEEPALIVE_MISSES,
    LOGIN_ATTEMPTS,
    PENDING_LOGINS,
    SESSIONS_PER_CONNECTION,
)
from ..player_process import LOCALE_VARIABLES, TERMINAL_VARIABLES
from .connection import SshConnection


async def listen(
    address: tuple[str, int], key: asyncssh.SSHKey, connections: Connections
) -> asyncssh.SSHAcceptor:
    return await asyncssh.listen(
        *address,
        server_factory=lambda: SshConnection(connections),
        server_host_keys=[key],
        reuse_address=True,
        backlog=PENDING_LOGINS,
        max_startups=PENDING_LOGINS,
        max_auth_tries=LOGIN_ATTEMPTS,
        max_sessions=SESSIONS_PER_CONNECTION,
        login_timeout=0,  # the connection has a timer of its own, which gives the reason
        keepalive_interval=KEEPALIVE_INTERVAL,
        keepalive_count_max=KEEPALIVE_MISSES,
        accept_env=[*TERMINAL_VARIABLES, *LOCALE_VARIABLES],
        password_auth=False,
        host_based_auth=False,
        gss_host=None,
        x509_trusted_certs=None,
        agent_forwarding=False,
        x11_forwarding=False,
        compression_algs=None,
        line_editor=False,
        encoding=None,
    )
