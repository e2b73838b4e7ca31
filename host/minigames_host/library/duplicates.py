"""Recognising a file's games that the library holds already, whether they were imported, played or made here."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from minigames import Annotation

from ..errors import HostError
from ..plugins.registry import Registry
from ..storage.games import StoredGame
from ..storage.library import ImportedGame, Library, MoveIndex
from ..storage.records import Record, Seat, disguised, record_to_json
from ..storage.store import Store
from .exporting import for_export, write_stored
from .importing import GameFile
from .readers import ReadGame
from .secrecy import depends_on_seed

FEW_CANDIDATES = 8
"""Where more stored games than this have the same moves, the players' names choose which of them are compared."""


class _Content(NamedTuple):
    """A game, reduced to hashes. A stored game holds a file's game if it has the same identity and all its details."""

    identity: int
    details: tuple[int, ...]

    @classmethod
    def of(cls, record: Record, finished: bool) -> "_Content":
        options, verdict = sorted(record.options.items()), record.verdict
        game = (record.game, record.revision, repr(options), record.seed, record.moves, finished)
        details = [
            *record.tags.items(),
            *_notes(record.annotations, ()),
            *(repr(part) for part in (record.review, record.clock, record.times) if part),
            *([(*verdict.payoffs, verdict.reason, *(verdict.scores or ()))] if verdict else []),
        ]
        identity = (game, record.seats, record.event, record.date, record.result)
        return cls(hash(identity), tuple(map(hash, details)))

    def holds(self, other: "_Content") -> bool:
        return self.identity == other.identity and set(self.details).issuperset(other.details)


class Duplicates:
    """The search for one file's games. A stored game stands for only one of them, since two games may be alike."""

    def __init__(self, registry: Registry, store: Store, index: MoveIndex, file: GameFile) -> None:
        self._registry, self._games, self._library = registry, store.games, Library(store)
        self._index, self._last_id = index, store.games.last_id()
        self._reader, self._format, self._is_native = file.reader, file.format, file.format is None
        self._claimed: set[int] = set()
        self._unread: dict[int, dict[str, list[int]]] = {}
        """By their moves and then their players, the stored games that are not yet in `_contents`."""
        self._contents: defaultdict[int, list[tuple[int, _Content]]] = defaultdict(list)

    def is_stored(self, game: ReadGame, rows: ImportedGame) -> bool:
        """Whether the library has the game, so that nothing is lost if it is left out."""
        earlier, is_untouched = self._library.imported_as(rows)
        if earlier and (is_untouched or self._still_holds(earlier, game)):
            self._claimed.add(earlier)
            return True
        if self._read_candidates(game.record):
            content = _Content.of(game.record, game.outcome is not None)
            holders = [
                (len(stored.details), id)
                for id, stored in self._contents.get(content.identity, ())
                if id not in self._claimed and stored.holds(content)
            ]
            if holders:
                self._claimed.add(min(holders)[1])
                return True
        if self._is_native and not game.outcome:  # a backup of a game that may have gone on since
            for id, _ in self._index.find(game.record.game, self._index.seed_key(game.record), self._last_id):
                if id not in self._claimed and self._still_holds(id, game):
                    self._claimed.add(id)
                    return True
        rows.supersedes.extend([earlier] if earlier else [])
        return False

    def _still_holds(self, id: int, game: ReadGame) -> bool:
        """Whether a stored game was once `game`, and has only been added to since."""
        with suppress(HostError):
            stored = self._games.load(id)
            record, plies = for_export(self._registry, stored), len(game.record.moves)
            if game.record.seed == disguised(record.seed):
                record = evolve(record, seed=game.record.seed)
            date = record.date if record.imported else game.record.date  # the day of its last move then
            earlier = evolve(record, date=date, moves=record.moves[:plies], times=record.times[:plies])
            finished = stored.state.finished and game.outcome is not None
            return _Content.of(earlier, finished).holds(_Content.of(game.record, game.outcome is not None))
        return False

    def _read_candidates(self, record: Record) -> bool:
        """Add the stored games that may hold `record` to `_contents`. False if none has its moves."""
        keys = self._index.keys_of(record)
        for key in keys:
            if key not in self._unread and (found := self._index.find(record.game, key, self._last_id)):
                groups = self._unread[key] = defaultdict(list)
                for id, seats in found:
                    groups[_players(seats) if len(found) > FEW_CANDIDATES else ""].append(id)
            unread = self._unread.get(key, {})
            players = _players(record.seats)
            for group in (players, "") if players else list(unread):
                for id in unread.pop(group, ()):
                    for content in {_Content.of(*form) for form in self._forms(id)}:
                        self._contents[content.identity].append((id, content))
        return any(key in self._unread for key in keys)

    def _forms(self, id: int) -> Iterator[tuple[Record, bool]]:
        """A stored game as it is, and as it would be read from its own export. Each says whether it is finished."""
        with suppress(HostError, ValueError):
            stored = self._games.load(id)
            record, finished, *_ = stored.state
            yield record, finished
            for game in islice(self._reader.games(io.StringIO(self._exported(stored)), 0), 1):
                yield game.record, game.outcome is not None
                if not finished:
                    yield evolve(game.record, seed=disguised(record.seed)), False
                if self._is_native:
                    # Release 0.1 wrote neither the day nor the player's name.
                    yield evolve(game.record, seats=record.seats, date=record.date), finished
                if self._is_native and game.match and not (finished or depends_on_seed(game.match)):
                    yield evolve(game.record, seed=0), False  # as it is exported when its plugin is missing

    def _exported(self, stored: StoredGame) -> str:
        record = for_export(self._registry, stored)
        if self._format is None:
            return record_to_json(record)
        return write_stored(self._format, stored, record) if self._format.format.write else ""


def _players(seats: Sequence[Seat]) -> str:
    """The names, as little as any format would change them. Empty if one is missing."""
    names = sorted("".join(filter(str.isalnum, seat.name.lower()))[:16] for seat in seats)
    return " ".join(names) if all(names) else ""


def _notes(annotations: Sequence[Annotation], place: tuple[object, ...]) -> Iterator[object]:
    """Each comment, mark and variation, with its place in the game."""
    for annotation in annotations:
        here = (*place, annotation.ply)
        yield from ((here, note) for note in (*annotation.comments, *annotation.marks))
        for variation in annotation.variations:
            yield here, tuple(variation.moves)
            yield from _notes(variation.annotations, (*here, tuple(variation.moves)))
