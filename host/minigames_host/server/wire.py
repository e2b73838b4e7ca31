"""What passes over the link between the server and a session's process: a JSON list on each line.

The server first sends `["start", SessionStart]`, and then `["changed", topic]`, `["began", search, {}]` and
`["result", search, {...}]`. The process sends `["subscribe" | "unsubscribe" | "publish", topic]`,
`["search", search, task, legal moves, opponent's name]`, `["cancel", search]` and `["exit", status]`.
"""

import json
from typing import NamedTuple

LONGEST_MESSAGE = 32 << 20


class SessionStart(NamedTuple):
    session: int
    player: int
    command: str
    environment: dict[str, str]
    has_terminal: bool
    most_invitations: int
    quota: int


def encode(*message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"
