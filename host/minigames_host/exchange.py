"""Games to and from files: the native record, and each game's own formats."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

from attrs import evolve

from minigames import Format, Transcript, structure
from minigames._contract import require
from minigames._data import unstructure

from .errors import Fault, HostError, brief
from .match import Match
from .records import Record, Seat, record_from_json, record_to_json
from .registry import Entry, Registry, named
from .seating import default_opponent
from .textfiles import open_text, read_limited

NATIVE = "minigames"
NATIVE_MARKER = r'"format"\s*:\s*"minigames"|"revision"\s*:'
HEAD = 65536
"""Markers are looked for in this many characters."""
MOST_GAMES = 1000
LARGEST_RECORD = 16


def read_games(
    registry: Registry, path: Path, format: str | None = None, number: int | None = None
) -> list[Match]:
    """Every game in a file, or only game `number`, each replayed. One bad game refuses the file."""
    with open_text(path) as stream:
        head = stream.read(HEAD)
        stream.seek(0)
        if not head.strip():
            raise ValueError("the file is empty")
        found = _choose(registry, format, path.suffix.lower(), head)
        if found is None:
            record = evolve(record_from_json(read_limited(stream, LARGEST_RECORD)), imported=True)
            matches = [_replayed(registry, record, "")] if number in (None, 1) else []
        else:
            records = _records(*found, stream, number)
            matches = [_replayed(registry, record, f"game {count}: ") for count, record in records]
        if not matches:
            raise ValueError(f"it has no game {number}" if number else "it holds no games")
        return matches


def write_game(match: Match, format: str, date: str = "") -> str:
    formats = {NATIVE: None} | {format.id: format.write for format in match.game.formats if format.write}
    write = named(format, formats, f"{match.game.title} format")
    if write is None:
        return record_to_json(match.record, indent=2) + "\n"
    header = match.header
    transcript = Transcript(
        moves=tuple(match.moves),
        options=header.options,
        seed=header.seed,
        players=tuple(
            seat.name or (f"minigames {seat.opponent}" if seat.opponent else "") for seat in header.seats
        ),
        computers=tuple(seat for seat in range(len(header.seats)) if seat not in header.people),
        outcome=match.outcome,
        date="" if header.imported else date,
        tags=header.tags,
    )
    try:
        with match.entry.plugin.guard(f"its {format} format", allow=ValueError):
            text = write(transcript)
            require(isinstance(text, str), "write() must return text", text)
    except ValueError as error:
        raise HostError(f"this game cannot be written as {format}: {brief(error)}") from None
    return text


def _choose(registry: Registry, id: str | None, suffix: str, head: str) -> tuple[Entry, Format] | None:
    """The format asked for, else the one whose marker is there, else the one with that suffix. None is native."""
    formats = [
        (entry, format) for entry in registry.games.values() for format in entry.game.formats if format.read
    ]
    if id is not None:
        return named(id, {NATIVE: None} | {format.id: (entry, format) for entry, format in formats}, "format")
    if head.lstrip().startswith("{") and re.search(NATIVE_MARKER, head):
        return None
    marked = [pair for pair in formats if pair[1].marker and re.search(pair[1].marker, head)]
    suffixed = [pair for pair in formats if pair[1].suffix.lower() == suffix]
    if suffix == ".json" and not marked:
        return None
    likely = [pair for pair in marked if pair in suffixed] or marked or suffixed
    if len(likely) != 1:
        names = ", ".join(
            [format.id for _, format in likely] or [NATIVE, *(format.id for _, format in formats)]
        )
        raise ValueError(f"cannot tell its format; give --format with one of: {names}")
    return likely[0]


def _records(
    entry: Entry, format: Format, stream: TextIO, number: int | None
) -> Iterator[tuple[int, Record]]:
    assert format.read
    with entry.plugin.guard(f"its {format.id} format", allow=ValueError):
        if number is None and any(format.read(stream, MOST_GAMES)):
            raise ValueError(f"it holds more than {MOST_GAMES:,} games; pick one with --number")
        stream.seek(0)
        transcripts = list(islice(format.read(stream, (number or 1) - 1), 1 if number else MOST_GAMES))
        for transcript in transcripts:
            require(isinstance(transcript, Transcript), "read() must yield Transcripts", transcript)
        transcripts = [structure(unstructure(transcript), Transcript) for transcript in transcripts]
    for count, transcript in enumerate(transcripts, number or 1):
        try:
            rules, _ = entry.configure(transcript.options)
        except HostError as error:
            raise ValueError(f"game {count}: {error}") from None
        seats = tuple(
            Seat(
                name=transcript.players[seat] if seat < len(transcript.players) else "",
                opponent=default_opponent(entry) if seat in transcript.computers else None,
            )
            for seat in range(len(rules.seats))
        )
        record = Record(
            game=entry.game.id,
            revision=entry.game.revision,
            options=transcript.options,
            seed=transcript.seed,
            seats=seats,
            imported=True,
            tags=transcript.tags,
            verdict=transcript.outcome,
            moves=transcript.moves,
        )
        yield count, record


def _replayed(registry: Registry, record: Record, place: str) -> Match:
    try:
        return Match(registry.entry(record.game), record)
    except Fault:
        raise
    except HostError as error:
        raise ValueError(f"{place}{error}") from None
