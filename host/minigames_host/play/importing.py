"""Reading games from a file, in the native record or in any game's own format."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

from attrs import evolve

from minigames import Format, Transcript, structure
from minigames._contract import require
from minigames._data import unstructure

from ..config.text_files import open_text, read_limited
from ..errors import Fault, HostError
from ..plugins.registry import InstalledGame, Registry, find_by_name
from ..storage.records import NATIVE_FORMAT, Record, Seat, record_from_json
from .match import Match
from .new_game import default_opponent

NATIVE_MARKER = r'"format"\s*:\s*"minigames"|"revision"\s*:'
HEAD = 65536
"""Markers are looked for in this many characters."""
MAX_GAMES = 1000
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
        found = _detect_format(registry, format, path.suffix.lower(), head)
        if found is None:
            record = evolve(record_from_json(read_limited(stream, LARGEST_RECORD)), imported=True)
            matches = [_replayed(registry, record, "")] if number in (None, 1) else []
        else:
            records = _records(*found, stream, number)
            matches = [_replayed(registry, record, f"game {count}: ") for count, record in records]
        if not matches:
            raise ValueError(f"it has no game {number}" if number else "it holds no games")
        return matches


def _detect_format(
    registry: Registry, id: str | None, suffix: str, head: str
) -> tuple[InstalledGame, Format] | None:
    """The format asked for, else the one whose marker is there, else the one with that suffix. None is native."""
    formats = [
        (installed, format)
        for installed in registry.games.values()
        for format in installed.game.formats
        if format.read
    ]
    if id is not None:
        return find_by_name(
            id,
            {NATIVE_FORMAT: None} | {format.id: (installed, format) for installed, format in formats},
            "format",
        )
    if head.lstrip().startswith("{") and re.search(NATIVE_MARKER, head):
        return None
    marked = [pair for pair in formats if pair[1].marker and re.search(pair[1].marker, head)]
    suffixed = [pair for pair in formats if pair[1].suffix.lower() == suffix]
    if suffix == ".json" and not marked:
        return None
    likely = [pair for pair in marked if pair in suffixed] or marked or suffixed
    if len(likely) != 1:
        names = ", ".join(
            [format.id for _, format in likely] or [NATIVE_FORMAT, *(format.id for _, format in formats)]
        )
        raise ValueError(f"cannot tell its format; give --format with one of: {names}")
    return likely[0]


def _records(
    installed: InstalledGame, format: Format, stream: TextIO, number: int | None
) -> Iterator[tuple[int, Record]]:
    assert format.read
    with installed.plugin.guard(f"its {format.id} format", allow=ValueError):
        if number is None and any(format.read(stream, MAX_GAMES)):
            raise ValueError(f"it holds more than {MAX_GAMES:,} games; pick one with --number")
        stream.seek(0)
        transcripts = list(islice(format.read(stream, (number or 1) - 1), 1 if number else MAX_GAMES))
        for transcript in transcripts:
            require(isinstance(transcript, Transcript), "read() must yield Transcripts", transcript)
        transcripts = [structure(unstructure(transcript), Transcript) for transcript in transcripts]
    for count, transcript in enumerate(transcripts, number or 1):
        try:
            rules, _ = installed.configure(transcript.options)
        except HostError as error:
            raise ValueError(f"game {count}: {error}") from None
        seats = tuple(
            Seat(
                name=transcript.players[seat] if seat < len(transcript.players) else "",
                opponent=default_opponent(installed) if seat in transcript.computers else None,
            )
            for seat in range(len(rules.seats))
        )
        record = Record(
            game=installed.game.id,
            revision=installed.game.revision,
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
        return Match(registry.game(record.game), record)
    except Fault:
        raise
    except HostError as error:
        raise ValueError(f"{place}{error}") from None
