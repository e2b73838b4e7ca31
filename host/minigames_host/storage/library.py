"""A player's games in bulk: importing, searching and deleting them."""

import json
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import Any, NamedTuple, Self

from minigames import Outcome

from .games import GAMES, SUMMARY, GameState, GameSummary, columns_of, summary_of
from .listings import Caption, search_labels, search_terms, search_words
from .records import Record, Seat, disguised
from .store import Store

BATCH = 500
"""Games are read or deleted this many at a time, so that no transaction keeps other players waiting."""
YIELD_SECONDS = 0.02
"""A pause between transactions. SQLite's waiting writers poll for the lock, so they need a gap to get it."""


class ImportedGame(NamedTuple):
    """A game from a file as the store's rows. It is made outside any transaction, and holds little memory."""

    columns: dict[str, Any]
    opponents: tuple[str | None, ...]
    words: bytes
    supersedes: list[int]
    """The stored game that has this one's fingerprint and has changed since, if there is one. It gives that up."""

    @classmethod
    def of(cls, record: Record, outcome: Outcome | None, copies: Counter[int]) -> Self:
        """Raises ValueError if the store cannot hold the record.

        `copies` counts the file's games so far by their content. A game that is in a file twice is stored twice.
        """
        caption = Caption.of(record, outcome)
        columns = columns_of(GameState(record, finished=outcome is not None))
        opponents = tuple(seat.opponent for seat in record.seats)
        "".join([columns["level"], *filter(None, opponents)]).encode()  # JSON allows lone surrogates
        moves = json.dumps([record.moves, record.times], separators=(",", ":"))
        names = [seat.name for seat in record.seats]
        identity = [record.game, record.options, record.seed, names, record.tags, caption[1:], moves]
        digest = blake2b(json.dumps(identity, sort_keys=True).encode(), digest_size=12)
        if columns["annotations"]:  # their compressed bytes may differ between versions of zlib
            digest.update(zlib.decompress(columns["annotations"]))
        content = int.from_bytes(digest.digest())
        copies[content] += 1
        fingerprint = digest.digest() + copies[content].to_bytes(4)
        columns |= {"caption": caption.to_json(), "packed_moves": moves, "fingerprint": fingerprint}
        return cls(columns, opponents, search_words(record, caption, ""), [])

    @property
    def size(self) -> int:
        return sum(len(self.columns[name] or "") for name in ("header", "packed_moves", "annotations"))


class Library:
    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._games = store.games
        self._player = store.player.id

    def imported_as(self, game: ImportedGame) -> tuple[int | None, bool]:
        """The stored game that has this fingerprint, and whether it is exactly what would be stored now."""
        for id, is_untouched in self._database.read(
            "SELECT id, header = :header AND packed_moves IS :packed_moves AND annotations IS :annotations "
            "FROM games WHERE owner = :player AND fingerprint = :fingerprint",
            game.columns | {"player": self._player},
        ):
            return id, bool(is_untouched)
        return None, False

    def add(self, games: Sequence[ImportedGame], *, shelved: bool = False) -> list[int | None]:
        """Store games in one transaction. Each gives its id, or None if another process has just imported it."""
        ids: list[int | None] = []
        known = "SELECT 1 FROM games WHERE owner = ? AND fingerprint = ?"
        with self._database.transaction():
            for columns, opponents, words, supersedes in games:
                for id in supersedes:
                    self._database.write("UPDATE games SET fingerprint = NULL WHERE id = ?", [id])
                if self._database.read(known, [self._player, columns["fingerprint"]]):
                    ids.append(None)
                    continue
                standing = "finished" if columns["finished"] else "playing"
                labels = search_labels(columns["game"], standing, True, False)
                seats = [(self._player if id is None else None, id) for id in opponents]
                ids.append(
                    self._games.insert(columns | {"stake": 0, "shelved": shelved}, seats, words, labels)
                )
        return ids

    def shelve(self, ids: Sequence[int]) -> None:
        """Stop offering games that were just imported as games in progress."""
        self._database.write(f"UPDATE games SET shelved = 1 WHERE id IN ({_listed(ids)}) AND saves = 0")

    def withdraw(self, ids: Sequence[int]) -> None:
        """Take back games that were just imported, except any that has been played on since."""
        self._delete(ids, "saves = 0")

    def delete(self, ids: Sequence[int]) -> int:
        """Delete games, except those that belong to other players too, and return how many went."""
        return self._delete(ids, "NOT shared")

    def find(self, query: str, limit: int, skip: int = 0) -> list[GameSummary]:
        """The games that match every word of a query, from the highest number. With no words, the latest played."""
        if not search_terms(query):
            return self._games.summaries(limit, skip)
        return self._summaries(self.ids(query, limit, skip))

    def find_all(self, query: str, limit: int | None = None) -> Iterator[GameSummary]:
        """As `find`, but in little memory however many games there are."""
        if not search_terms(query) and limit is not None and limit <= BATCH:
            yield from self._games.summaries(limit)
            return
        ids = self.ids(query, limit) if search_terms(query) else self._games.recent_ids(limit)
        for first in range(0, len(ids), BATCH):
            yield from self._summaries(ids[first : first + BATCH])

    def ids(
        self, query: str = "", limit: int | None = None, skip: int = 0, *, game: str | None = None
    ) -> list[int]:
        """The numbers of the games that match, from the highest. With `game`, only those of that kind."""
        # The longest term is tested first, since it is likely to rule out the most games.
        terms = sorted(search_terms(query), key=lambda term: -len(term.part))
        if game is not None:
            of_kind = set(self._games.recent_ids(game=game))
            return [id for id in self.ids(query) if id in of_kind][skip:][:limit]
        if not terms:  # a damaged store may have lost the listings of games that it can still read
            return sorted(self._games.recent_ids(), reverse=True)[skip:][:limit]
        matching = " AND (instr(words, ?) OR instr(labels, ?))" * len(terms)
        whose = (
            "game IN (SELECT game FROM shared_games)"
            if self._games.is_servers
            else f"player = {self._player:d}"
        )
        rows = self._database.read(
            f"SELECT DISTINCT game FROM listings WHERE {whose}{matching} ORDER BY game DESC LIMIT ? OFFSET ?",
            [*(text for term in terms for text in term), -1 if limit is None else limit, skip],
        )
        return [id for (id,) in rows]

    def _summaries(self, ids: Sequence[int]) -> list[GameSummary]:
        rows = self._database.read(
            f"SELECT {SUMMARY} FROM {GAMES} WHERE games.id IN ({_listed(ids)})", {"player": self._player}
        )
        found = {row[0]: summary_of(row) for row in rows}
        return [found[id] for id in ids if id in found]

    def _delete(self, ids: Sequence[int], condition: str) -> int:
        deleted = 0
        for first in range(0, len(ids), BATCH):
            if first:
                time.sleep(YIELD_SECONDS)
            deleted += self._database.write(
                f"DELETE FROM games WHERE id IN ({_listed(ids[first : first + BATCH])}) "
                f"AND +owner = ? AND {condition}",  # the plus sign keeps SQLite from scanning an index of owners
                [self._player],
            ).rowcount
        return deleted


class MoveIndex:
    """Finds a player's games by their moves. It is a temporary table, which is filled as it is first needed."""

    def __init__(self, store: Store) -> None:
        self._database, self._player = store.database, store.player.id
        self._indexed: dict[str, int] = {}
        """For each kind of game, the id up to which the table is filled."""
        self._database.read("DROP TABLE IF EXISTS temp.games_by_moves")
        self._database.read(
            "CREATE TEMP TABLE games_by_moves (key INTEGER, game INTEGER, PRIMARY KEY (key, game)) WITHOUT ROWID"
        )

    def last_id(self) -> int:
        return int(self._database.read("SELECT coalesce(max(id), 0) FROM games")[0][0])

    @staticmethod
    def keys_of(record: Record) -> list[int]:
        """The keys under which a stored copy may be. Imported positions, which have no moves, go by their options."""
        keys = [_key(record.game, record.moves)]
        return keys if record.moves else [*keys, _key(record.game, (), record.options)]

    @staticmethod
    def seed_key(record: Record) -> int:
        """A second key for a game that was played here, which stays the same as the game goes on."""
        return hash((record.game, record.seed))

    def find(self, game: str, key: int, last_id: int) -> list[tuple[int, Sequence[Seat]]]:
        """The games up to `last_id` that have this key, each with the seats that lists show."""
        if (first := self._indexed.get(game, 0)) < last_id:
            for start in range(first, last_id, BATCH):
                with self._database.transaction(write=False):
                    rows = list(self._keys(game, start, min(start + BATCH, last_id)))
                    self._database.write_many("INSERT INTO games_by_moves VALUES (?, ?)", rows)
            self._indexed[game] = last_id
        found = self._database.read(
            "SELECT id, caption FROM games_by_moves JOIN games ON id = games_by_moves.game WHERE key = ?",
            [key],
        )
        return [(id, Caption.from_json(caption).seats) for id, caption in found]

    def _keys(self, game: str, after: int, last: int) -> Iterator[tuple[int, int]]:
        read = self._database.read
        for id, imported, packed, header in read(
            "SELECT id, imported, packed_moves, CASE WHEN NOT (imported AND plies) THEN header END FROM games "
            "WHERE id > :after AND id <= :last AND game = :game AND (+owner = :player OR EXISTS "
            "(SELECT 1 FROM seats WHERE seats.game = games.id AND seats.player = :player))",
            {"after": after, "last": last, "game": game, "player": self._player},
        ):
            with suppress(ValueError, TypeError, LookupError):  # a damaged game stands for no other
                find = "SELECT CAST(move AS TEXT) FROM moves WHERE game = ? ORDER BY ply"
                moves = json.loads(packed)[0] if packed else [move for (move,) in read(find, [id])]
                fields = json.loads(header) if header else None
                # If a seed chose the start, a file gives that start in other options than the stored game's.
                yield (
                    _key(
                        game, moves, fields["options"] if imported and fields and not fields["seed"] else None
                    ),
                    id,
                )
                if fields and not imported:
                    yield from (
                        (hash((game, seed)), id) for seed in (fields["seed"], disguised(fields["seed"]))
                    )


def _key(game: str, moves: Sequence[str], options: Mapping[str, Any] | None = None) -> int:
    return hash(
        (game, "\n".join(moves), "" if options is None else json.dumps(dict(options), sort_keys=True))
    )


def _listed(ids: Sequence[int]) -> str:
    return ", ".join(f"{id:d}" for id in ids)
