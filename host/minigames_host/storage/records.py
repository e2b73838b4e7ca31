"""A game as it is stored and exported."""

import json
import re
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, Literal

from attrs import evolve, field, frozen

from minigames import Annotation, Outcome, structure
from minigames.data import unstructure
from minigames.rules.rules import Termination

from ..config.text_files import parse_json
from .reviews import Review

NATIVE_FORMAT = "minigames"
VERSION = 3
MAX_MOVES = 200_000
DAY = 24 * 3600
LONGEST_CLOCK = 7 * DAY
MOST_DAYS = 30
_OLD_TERMINATIONS: Mapping[Termination, str] = {
    "time": "^time$|ran out of time",
    "resignation": "resigned$",
    "agreement": "^by agreement$",
}
"""Before format 3, only a verdict's words said what had ended the game."""

Unrated = Literal["choice", "seed", "start", "engine"]
"""The player asked for an unrated game or chose its seed, its first moves were set, or its engine was not compiled."""


@frozen(kw_only=True)
class Seat:
    opponent: str | None = None
    """The id of the level or opponent that plays here; None for a person."""
    name: str = ""
    style: str = ""
    """For a rival, the id of one of the game's playing styles."""
    forfeited: bool = False
    """True if its player has resigned, run out of time or walked out, and `opponent` plays on in their place."""


@frozen(kw_only=True)
class TimeControl:
    """Each seat starts with `seconds`, and gains `increment` after each of its moves."""

    seconds: float
    increment: float = 0
    per_move: bool = False
    """True in a slow game, where each move has `seconds` afresh."""

    def __attrs_post_init__(self) -> None:
        if self.per_move:
            if not 0 < self.seconds <= MOST_DAYS * DAY or self.increment:
                raise ValueError(
                    f"a slow game's clock gives each move more than 0 days, and at most {MOST_DAYS}"
                )
        elif not (0 < self.seconds <= LONGEST_CLOCK and 0 <= self.increment <= LONGEST_CLOCK):
            raise ValueError("a clock must start above zero, and neither of its times may exceed a week")

    def __str__(self) -> str:
        if self.per_move:
            return f"{self.seconds / DAY:.6f}".rstrip("0").rstrip(".") + "d"
        return f"{self.seconds / 60:.5g}+{self.increment:.6g}"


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
    campaign: bool = False
    """True if `challenge` is a level of a campaign."""
    clock: TimeControl | None = None
    unrated: Unrated | None = None
    """What kept the game from being rated when it began, if its other fields do not show that."""
    hidden_information: bool = False
    """True if it was played here with secrets between the seats. This is known even if its plugin is missing."""
    assisted: bool = False
    imported: bool = False
    practice: bool = False
    """True for a game that goes on from an undo in a finished game. Its end is not a result."""
    shared: bool = False
    """True for a game between people who each connect to a server."""
    study: bool = False
    """True for a game that was made on the analysis board, where its main line may still change. It is `imported`."""
    event: str = ""
    date: str = ""
    """YYYY-MM-DD, YYYY-MM or YYYY. The store knows the day of a game that was played here, and export adds it."""
    result: str = ""
    """The result in a file's own words, where an outcome cannot express them or the moves contradict them."""
    tags: Mapping[str, str] = field(factory=dict)
    verdict: Outcome | None = None
    """How the game ended if its moves did not end it, as by resignation."""
    moves: tuple[str, ...] = ()
    times: tuple[float | None, ...] = ()
    """The seconds that each move took, or None where that is not known. Empty if none is known."""
    annotations: tuple[Annotation, ...] = ()
    review: Review | None = None

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.opponent is None)

    @property
    def lone_person(self) -> int | None:
        """The seat of the one person who plays, if there is just one."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def is_slow(self) -> bool:
        return bool(self.clock and self.clock.per_move)

    @property
    def is_in_tournament(self) -> bool:
        return self.shared and bool(self.event)

    @property
    def first_seats(self) -> tuple[Seat, ...]:
        """The seats as they were before the computer took any over."""
        return tuple(Seat(name=seat.name) if seat.forfeited else seat for seat in self.seats)

    @property
    def rival(self) -> str:
        """The name of the rival who plays in it, or else an empty string."""
        return (
            ""
            if self.imported
            else next((seat.name for seat in self.first_seats if seat.opponent and seat.name), "")
        )


def disguised(seed: int) -> int:
    """A seed that still tells a game apart, but from which the real one cannot be worked out."""
    return int.from_bytes(blake2b(b"%d" % seed, digest_size=6).digest())


def record_to_json(record: Record, indent: int | None = None) -> str:
    return json.dumps(unstructure(record), indent=indent)


def record_from_json(text: str) -> Record:
    """A record of this format or an older one, upgraded. Raises ValueError with the cause."""
    data = parse_json(text)
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and not 1 <= version <= VERSION:
        advice = "; it needs a newer minigames" if version > VERSION else ""
        raise ValueError(
            f"the record is in format {version}, and this release reads formats 1 to {VERSION}{advice}"
        )
    record = _upgraded(structure(data, Record))
    if any(seconds is not None and seconds < 0 for seconds in record.times):
        raise ValueError("times must not be negative")
    return record


def _upgraded(record: Record) -> Record:
    """Each format has only added fields. This fills in those whose defaults are wrong for an older record."""
    if record.version < 3 and (verdict := record.verdict):
        kinds = (kind for kind, words in _OLD_TERMINATIONS.items() if re.search(words, verdict.reason))
        record = evolve(record, verdict=evolve(verdict, termination=next(kinds, "normal")))
    return evolve(record, version=VERSION)
