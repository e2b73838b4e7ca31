"""Reading one game after another from text, as native records or through a game's own format."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TextIO

from attrs import evolve

from minigames import Outcome, Rules, Transcript, structure
from minigames.contract import check_outcome, require
from minigames.data import unstructure

from ..config.text_files import read_line
from ..errors import Fault, HostError
from ..play.match import Match
from ..play.new_game import default_opponent
from ..plugins.registry import InstalledGame, Registry
from ..storage.annotations import pack_annotations
from ..storage.records import MAX_MOVES, Record, Seat, record_from_json
from .chapters import is_only_a_chapter
from .formats import GameFormat
from .secrecy import SEED_WITHHELD, depends_on_seed

LARGEST_RECORD = 16
"""In megabytes."""
REMEMBERED_OPTIONS = 64
_DATE = re.compile(r"(\d{4}(-\d\d){0,2})?", re.ASCII)


class ReadGame(NamedTuple):
    """A game that has been checked, and may be stored."""

    installed: InstalledGame
    record: Record
    outcome: Outcome | None
    notices: Sequence[str] = ()
    line: int | None = None
    match: Match | None = None
    """The game replayed, unless its format vouched for the moves."""


class BadGame(ValueError):
    """One game was refused. The reader can go on to the next."""

    def __init__(self, cause: object, line: int | None) -> None:
        super().__init__(str(cause))
        self.line = line


class NativeReader:
    """Reads one record, or many: one to a line, or one after another."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def games(self, stream: TextIO, skip: int) -> Iterator[ReadGame]:
        return map(self._game, islice(_record_texts(stream), skip, None))

    def _game(self, place: tuple[int, str]) -> ReadGame:
        line, text = place
        try:
            record = evolve(record_from_json(text), imported=True, shared=False)
            if not _DATE.fullmatch(record.date):
                raise ValueError(f"date must be YYYY-MM-DD, YYYY-MM or YYYY, not {record.date[:40]!r}")
            installed = self._registry.game(record.game)
            if SEED_WITHHELD in record.tags:
                if depends_on_seed(Match(installed, evolve(record, moves=(), times=(), verdict=None))):
                    raise ValueError(
                        "it was exported without its seed; export it again with its plugin installed"
                    )
                record = evolve(
                    record, tags={name: text for name, text in record.tags.items() if name != SEED_WITHHELD}
                )
            return _replayed(installed, record, (), line)
        except Fault:
            raise
        except (ValueError, HostError) as error:
            raise BadGame(error, line) from None


def _record_texts(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Each record's first line number and its text. Inside JSON, "{" never follows "}", so there a new one begins."""
    limit = LARGEST_RECORD << 20
    lines: list[str] = []
    first = size = 0
    closed = False
    for number, line in enumerate(iter(lambda: read_line(stream, limit), ""), 1):
        if not (stripped := line.strip()) and not lines:
            continue
        if lines and stripped.startswith("{") and (closed or line.startswith('{"format"')):
            yield first, "".join(lines)
            lines, size = [], 0
        first = first if lines else number
        lines.append(line)
        closed = stripped.endswith("}") if stripped else closed
        if (size := size + len(line)) > limit:
            raise BadGame(f"it is larger than the limit of {LARGEST_RECORD} MB", first)
    if lines:
        yield first, "".join(lines)


class FormatReader:
    def __init__(self, chosen: GameFormat) -> None:
        self._installed, self._format = chosen
        self._part = f"its {self._format.id} format"
        self._configured: dict[str, tuple[Rules[Any], dict[str, Any]]] = {}

    def games(self, stream: TextIO, skip: int) -> Iterator[ReadGame]:
        """The games after the first `skip`. The iterator raises ValueError for a bad one, and may then be spent."""
        assert self._format.read
        with self._installed.plugin.guard(self._part, allow=ValueError):
            transcripts = iter(self._format.read(stream, skip))
        return map(self._game, iter(lambda: self._next(transcripts), None))

    def _next(self, transcripts: Iterator[Transcript]) -> Transcript | None:
        with self._installed.plugin.guard(self._part, allow=ValueError):
            for transcript in transcripts:
                require(isinstance(transcript, Transcript), "read() must yield Transcripts", transcript)
                if not transcript.verified:
                    return structure(unstructure(transcript), Transcript)
                _check_texts(transcript)
                return transcript
        return None

    def _game(self, transcript: Transcript) -> ReadGame:
        try:
            rules, options = self._configure(transcript)
            record = self._record(transcript, options, len(rules.seats))
            notices = (*transcript.notices, *rules.notices)
            if not transcript.verified:
                return _replayed(self._installed, record, transcript.notices, transcript.line)
            if len(record.moves) > MAX_MOVES:
                raise ValueError(f"a game may have at most {MAX_MOVES:,} moves")
            if transcript.outcome:
                with self._installed.plugin.guard(self._part):
                    check_outcome(transcript.outcome, len(rules.seats))
            return ReadGame(self._installed, record, transcript.outcome, notices, transcript.line)
        except Fault:
            raise
        except (ValueError, HostError) as error:
            raise BadGame(error, transcript.line) from None

    def _configure(self, transcript: Transcript) -> tuple[Rules[Any], dict[str, Any]]:
        """Most of a file's games have the same options, so their rules are built once."""
        key = json.dumps(dict(transcript.options), default=repr)
        if key not in self._configured:
            if len(self._configured) >= REMEMBERED_OPTIONS:
                self._configured.clear()
            self._configured[key] = self._installed.configure(transcript.options)
        return self._configured[key]

    def _record(self, transcript: Transcript, options: dict[str, Any], seats: int) -> Record:
        installed, names = self._installed, transcript.players
        record = Record(
            game=installed.game.id,
            revision=installed.game.revision,
            options=options,
            seed=transcript.seed,
            seats=tuple(
                Seat(
                    name=names[seat] if seat < len(names) else "",
                    opponent=default_opponent(installed) if seat in transcript.computers else None,
                )
                for seat in range(seats)
            ),
            imported=True,
            event=transcript.event,
            date=transcript.date if _DATE.fullmatch(transcript.date) else "",
            result=transcript.result,
            tags=transcript.tags,
            verdict=transcript.outcome,
            moves=tuple(transcript.moves),
            annotations=tuple(transcript.annotations),
        )
        return evolve(record, study=True) if is_only_a_chapter(record) else record


def _check_texts(transcript: Transcript) -> None:
    """A quick check of a verified transcript's types, since the strict one takes longer than reading the game."""
    texts = (
        *transcript.moves,
        *transcript.players,
        *transcript.tags,
        *transcript.tags.values(),
        *transcript.notices,
        transcript.event,
        transcript.date,
        transcript.result,
    )
    require(
        set(map(type, texts)) == {str}, "a transcript's moves, names and tags must be strings", transcript
    )
    require(type(transcript.seed) is int, "a transcript's seed must be a whole number", transcript.seed)


def _replayed(installed: InstalledGame, record: Record, notices: Sequence[str], line: int | None) -> ReadGame:
    pack_annotations(record.annotations, len(record.moves))  # this refuses any that do not fit the moves
    match = Match(installed, record)
    return ReadGame(installed, match.record, match.outcome, (*notices, *match.rules.notices), line, match)


def place_of(number: int, line: int | None, cause: str) -> str:
    """A message about a game, after its number and its line. A format may have put either there already."""
    cause = re.sub(rf"^game {number}\b[:,]? *", "", cause)
    if re.match(r"\(?line \d", cause):
        return f"game {number}{' ' if cause.startswith('(') else ', '}{cause}"
    return f"game {number}, line {line}: {cause}" if line else f"game {number}: {cause}"
