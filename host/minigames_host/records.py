"""A game as it is stored and exported."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from attrs import field, frozen

from minigames import Outcome, structure
from minigames._data import unstructure

from .textfiles import parse_json

VERSION = 1
MOST_MOVES = 200_000


@frozen(kw_only=True)
class Seat:
    opponent: str | None = None
    """The id of the level or opponent that plays here; None for a person."""
    name: str = ""


@frozen(kw_only=True)
class Record:
    format: Literal["minigames"] = "minigames"
    version: int = VERSION
    game: str
    revision: int
    options: Mapping[str, Any]
    seed: int
    seats: tuple[Seat, ...]
    level: str | None = None
    challenge: str | None = None
    """The id of the challenge that the game answers."""
    assisted: bool = False
    imported: bool = False
    tags: Mapping[str, str] = field(factory=dict)
    verdict: Outcome | None = None
    """How the game ended if its moves did not end it, as by resignation."""
    moves: tuple[str, ...] = ()

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.opponent is None)

    @property
    def lone_person(self) -> int | None:
        """The seat of the one person who plays, if there is just one."""
        return self.people[0] if len(self.people) == 1 else None


def record_to_json(record: Record, indent: int | None = None) -> str:
    return json.dumps(unstructure(record), indent=indent)


def record_from_json(text: str) -> Record:
    """Raises ValueError with the cause."""
    data = parse_json(text)
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version != VERSION:
        origin = "; it needs a newer minigames" if version > VERSION else ""
        raise ValueError(
            f"the record is in format {version}, and this release reads format {VERSION}{origin}"
        )
    return structure(data, Record)
