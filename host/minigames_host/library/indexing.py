"""Brings a player's index up to date. Each batch is one transaction, so a kill loses only the work since the last."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from minigames import Outcome

from ..errors import HostError
from ..play.own_names import own_keys
from ..plugins.registry import InstalledGame, Registry
from ..storage.database import StoreError
from ..storage.facts import CLAIMED_NAMES, GameFacts, seat_with_name
from ..storage.positions import SEGMENT_GAMES, PositionIndex
from ..storage.records import Record
from ..storage.store import Store, store_of
from .game_facts import FactFinder, Indexed
from .tracing import signature_of

FEW_GAMES = 30
"""This many can be indexed while the player waits."""
BATCH_POSITIONS = 100_000
BATCH_SECONDS = 5.0

Version = tuple[int, int]
"""What `Facts.waiting` gives for a game. It changes whenever the game does."""


class Indexer:
    """It indexes only the games whose plugins are installed. The others wait in the queue."""

    def __init__(self, registry: Registry, store: Store) -> None:
        store = store_of(
            store.database, store.player.id
        )  # an operator's view of the store hides their own games
        self._registry, self._store = registry, store
        self._facts, self._finder = store.player.facts, FactFinder(store)
        self._signatures: dict[str, int] = {}
        self._queue: list[int] = []
        self._batch: list[tuple[Indexed, Version | None]] = []
        self._batch_positions, self._batch_began = 0, 0.0
        self.stored = 0
        """How many games it has written to the index."""

    @property
    def waiting(self) -> int:
        return self._facts.count_unindexed(self._registry.games)

    def positions(self, installed: InstalledGame) -> PositionIndex:
        kind = installed.game.id
        if kind not in self._signatures:
            self._signatures[kind] = signature_of(installed)
        return PositionIndex(self._store.database, self._store.player.id, kind, self._signatures[kind])

    def catch_up(self, most: int | None = None, progress: Callable[[], object] = lambda: None) -> None:
        """Index the games that wait, or only the `most` newest. A store that cannot be written to stays as it is."""
        if self._store.database.problem:
            return
        self._follow_names()
        done = 0
        try:
            while done != most and self.step():
                done += 1
                progress()
        finally:
            self.flush()

    def try_to_catch_up(self) -> None:
        """Index the few newest games, for a list that is still worth showing if the disk is full."""
        with suppress(StoreError):
            self.catch_up(FEW_GAMES)

    def step(self) -> bool:
        """Work out one more game, which the next `flush` stores. False if none is left."""
        if not self._queue:
            self.flush()
            self._queue = self._facts.unindexed(self._registry.games, SEGMENT_GAMES)[::-1]
        if not self._queue:
            return False
        id, games = self._queue.pop(), self._store.games
        with self._store.transaction(write=False):
            if (version := self._facts.waiting(id, id).get(id)) is None:  # another process has done it
                return True
            kind = self._facts.kind_of(id)
            try:
                stored = games.load(id)
            except StoreError:
                raise
            except HostError:
                stored = None
        if stored and stored.state.record.game == kind:
            self._take(self._finder.of_stored(self._registry.game(kind), stored), version)
        else:  # it is damaged, and must still leave the queue
            self._take(Indexed(GameFacts(id, kind)), version)
        return True

    def work_out(self, installed: InstalledGame, record: Record, outcome: Outcome | None) -> Indexed:
        """A game that is being imported need not be read back from the store. Pass the result to `add`."""
        return self._finder.of_import(0, installed, record, outcome)

    def add(self, id: int, indexed: Indexed) -> None:
        facts, positions = indexed
        self._take(Indexed(facts._replace(game=id), positions and positions._replace(game=id)), None)

    def flush(self) -> None:
        batch, self._batch, self._batch_positions = self._batch, [], 0
        if not batch:
            return
        self._follow_names()
        kinds = {facts.kind for (facts, positions), _ in batch if positions}
        indexes = {}
        for kind in kinds:
            try:
                indexes[kind] = self.positions(self._registry.game(kind))
            except HostError:  # its rules have failed, which is reported as the plugin's fault
                continue
        with self._store.transaction():
            ids = [indexed.facts.game for indexed, _ in batch]
            waiting = self._facts.waiting(min(ids), max(ids))
            current = [
                indexed
                for indexed, version in batch
                if (now := waiting.pop(indexed.facts.game, None))
                and (now == version if version else not now[0])
            ]
            self._write(sorted(current, key=lambda indexed: indexed.facts.game), indexes)
        self.stored += len(batch)

    def _write(self, games: list[Indexed], indexes: dict[str, PositionIndex]) -> None:
        keys = own_keys(self._registry, self._store)
        places: defaultdict[int, tuple[int | None, int | None]] = defaultdict(lambda: (None, None))
        for kind, index in indexes.items():
            if lines := [positions for facts, positions in games if positions and facts.kind == kind]:
                segment, first = index.add(lines)
                places |= {line.game: (segment, slot) for slot, line in enumerate(lines, first)}
        self._facts.add([(_claimed(facts, keys), *places[facts.game]) for facts, _ in games])

    def _take(self, indexed: Indexed, version: Version | None) -> None:
        """A game with no `version` has just been imported."""
        now = time.monotonic()
        self._batch_began = self._batch_began if self._batch else now
        self._batch.append((indexed, version))
        self._batch_positions += len(indexed.positions.keys) if indexed.positions else 0
        is_full = len(self._batch) >= SEGMENT_GAMES or self._batch_positions >= BATCH_POSITIONS
        if is_full or now - self._batch_began >= BATCH_SECONDS:
            self.flush()

    def _follow_names(self) -> None:
        """The player may have changed their names, here or in the settings."""
        keys, player = own_keys(self._registry, self._store), self._store.player
        if (claimed := player.preference(CLAIMED_NAMES)) != keys and (claimed is not None or self.waiting):
            self._facts.claim(keys)
            player.set_preference(CLAIMED_NAMES, keys)


def _claimed(facts: GameFacts, keys: list[str]) -> GameFacts:
    if not (facts.is_imported and facts.is_game):
        return facts
    seat = seat_with_name([side.name_key for side in facts.sides], keys)
    return facts if seat is None else facts._replace(own_seat=seat, own_standing=facts.sides[seat].standing)
