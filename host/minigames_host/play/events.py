"""What a controller tells its listeners."""

from typing import Literal, NamedTuple

EventKind = Literal[
    "moved", "rewound", "ended", "draw offered", "draw declined", "hint", "premove dropped", "failed"
]


class Event(NamedTuple):
    """Something that has happened in a game. Any change that it reports has been stored."""

    kind: EventKind
    ply: int
    """How many moves had been made before it. For "moved", that is the index of the move."""
    seat: int | None = None
    """The seat that moved, offered or declined."""
    reason: str = ""
    """Why a premove was dropped, or what failed."""
