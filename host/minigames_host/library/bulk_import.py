"""Storing a file's games as they are read, in short transactions that keep nobody else waiting."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from minigames import Outcome

from ..errors import HostError
from ..plugins.registry import InstalledGame, Registry
from ..storage.library import YIELD_SECONDS, ImportedGame, Library, MoveIndex
from ..storage.listings import LONGEST_FIELD
from ..storage.store import Store
from .duplicates import Duplicates
from .game_facts import Indexed
from .importing import GameFile
from .indexing import Indexer
from .readers import ReadGame, place_of

BATCH_GAMES = 500
BATCH_BYTES = 4 << 20
BATCH_SECONDS = 1.0
MAX_NOTICES = 100
LONGEST_REFUSAL = 400
ADVICE = ". Nothing from this file was stored; add --skip-bad to store its other games."
FEW_GAMES = 10
"""The unfinished games of a file with more than this many are shelved: they are not offered as games in progress."""
NAMED_GAMES = 5000
"""The players of this many of the first games are counted."""


class StoredImport(NamedTuple):
    """The details of a stored game that the import's report needs."""

    id: int
    installed: InstalledGame
    options: Mapping[str, Any]
    full_moves: int
    outcome: Outcome | None
    notices: Sequence[str]


class BulkImport:
    """The import of a file, or of those in a folder or an archive. Its counts are right even after an interrupt."""

    def __init__(self, registry: Registry, store: Store, *, skip_bad: bool) -> None:
        self.ids: list[int] = []
        self.first_game: StoredImport | None = None
        self.names: Counter[str] = Counter()
        """In how many of the first games each name appears."""
        self.notices: list[str] = []
        """The first of the notices about the games that were stored."""
        self.notice_count = 0
        self.known = 0
        """How many games were in the library already."""
        self.skipped = 0
        self._registry, self._player_store = registry, store
        self._library, self._index = Library(store), MoveIndex(store)
        self._skip_bad = skip_bad
        self.indexer = Indexer(registry, store)
        """Flush it after the last file."""
        self._pending: list[tuple[ImportedGame, StoredImport, Indexed]] = []
        self._pending_bytes = 0
        self._last_stored = time.monotonic()

    def run(
        self, file: GameFile, games: Iterator[tuple[int, ReadGame | str]], on_skip: Callable[[str], object]
    ) -> None:
        """Store one file's games. Without `skip_bad`, a bad game raises ValueError, and the others are taken back."""
        duplicates = Duplicates(self._registry, self._player_store, self._index, file)
        copies: Counter[int] = Counter()
        stored, known, notice_count = len(self.ids), self.known, self.notice_count
        prefix = f"{file.source.name}: "
        try:
            for number, game in games:
                refusal = (
                    game if isinstance(game, str) else self._take(number, game, prefix, copies, duplicates)
                )
                if refusal and not self._skip_bad:
                    has_others = (
                        len(self.ids) > stored or self.known > known or self._pending or _has_more(games)
                    )
                    raise ValueError(refusal[:LONGEST_REFUSAL].rstrip(".") + (ADVICE if has_others else ""))
                if refusal:
                    self.skipped += 1
                    on_skip(prefix + refusal[:LONGEST_REFUSAL])
                if self._batch_is_full():
                    self._store()
            self._store()
        except KeyboardInterrupt:
            self._store()
            raise
        except (ValueError, OSError, HostError):
            if self._skip_bad:
                self._store()
            else:
                self._library.withdraw(self.ids[stored:])
                del self.ids[stored:], self.notices[notice_count:]
                self.first_game = self.first_game if stored else None
                self.known, self.notice_count, self._pending, self._pending_bytes = known, notice_count, [], 0
            raise

    def _take(
        self, number: int, game: ReadGame, prefix: str, copies: Counter[int], duplicates: Duplicates
    ) -> str:
        """Add a game to the batch unless it is known, or return the message that refuses it."""
        record = game.record
        try:
            rows = ImportedGame.of(record, game.outcome, copies)
        except (ValueError, TypeError) as error:
            return place_of(number, game.line, f"it cannot be stored: {error}")
        if duplicates.is_stored(game, rows):
            self.known += 1
            return ""
        notices = [prefix + place_of(number, game.line, notice) for notice in game.notices]
        indexed = self.indexer.work_out(game.installed, record, game.outcome)
        imported = StoredImport(
            0, game.installed, record.options, indexed.facts.full_moves, game.outcome, notices
        )
        self._pending.append((rows, imported, indexed))
        if len(self.ids) < NAMED_GAMES and not record.study:
            self.names.update({seat.name[:LONGEST_FIELD] for seat in record.seats if not seat.opponent})
        self._pending_bytes += rows.size
        return ""

    def _batch_is_full(self) -> bool:
        waited = time.monotonic() - self._last_stored
        is_large = len(self._pending) >= BATCH_GAMES and waited >= YIELD_SECONDS
        return is_large or self._pending_bytes >= BATCH_BYTES or waited >= BATCH_SECONDS

    def _store(self) -> None:
        pending, self._pending, self._pending_bytes = self._pending, [], 0
        shelved = len(self.ids) + self.known + len(pending) > FEW_GAMES
        if shelved and len(self.ids) <= FEW_GAMES:
            self._library.shelve(self.ids)
        ids = self._library.add([rows for rows, _, _ in pending], shelved=shelved) if pending else []
        for id, (_, imported, _) in zip(ids, pending, strict=True):
            if id is None:
                self.known += 1
                continue
            self.ids.append(id)
            self.notices += imported.notices[: MAX_NOTICES - len(self.notices)]
            self.notice_count += len(imported.notices)
            self.first_game = self.first_game or imported._replace(id=id)
        for id, (_, _, indexed) in zip(ids, pending, strict=True):
            if id is not None:
                self.indexer.add(id, indexed)
        self._last_stored = time.monotonic()


def _has_more(games: Iterator[object]) -> bool:
    with suppress(ValueError):
        return next(games, None) is not None
    return False
