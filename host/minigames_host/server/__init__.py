"""The SSH server: who may connect, and a shell in a process of its own for each connection.

The server's own process speaks SSH, relays bytes, and carries news and searches. It runs no game.
"""

import logging

server_log = logging.getLogger("minigames.server")
