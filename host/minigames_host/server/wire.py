"""What passes over the link between the server and a session's process: a JSON list on each line.

The server first sends `["start", SessionStart]`, and then `["changed", topic]`, `["began", search, {}]` and
`["result", search, {...}]`. The process sends `["subscribe" | "unsubscribe" | "publish", topic]`,
`["search", search, task, legal moves, opponent's name]`, `["cancel", search]`, `["used", processor seconds]` and
`["exit", status]`.
"""

import json
from collections.abc import Mapping
from typing import Literal, NamedTuple

LONGEST_MESSAGE = 32 << 20


class Job(NamedTuple):
    """A tournament to direct, a slow game to referee, or a public page to print."""

    kind: Literal["tournament", "game", "tournament page", "game page"]
    id: int


class SessionStart(NamedTuple):
    session: int
    """Negative for a job, which has no player."""
    player: int = 0
    fingerprint: str = ""
    command: str = ""
    environment: Mapping[str, str] = {}
    has_terminal: bool = False
    most_invitations: int = 0
    quota: int | None = None
    job: Job | None = None
    in_browser: bool = False


def encode(*message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"
