"""The server: who may connect, and a shell in a process of its own for each connection.

`ssh/` and `web/` are two doors to the same sessions. The server's own process speaks their protocols, relays bytes,
and carries news and searches. It runs no game.
"""

import logging

server_log = logging.getLogger("minigames.server")
