"""A player's games in bulk: importing, searching and deleting them."""

import json
import time
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import Any, NamedTuple, Self

from minigames import Outcome

from .facts import listed
from .games import GAMES, SUMMARY, GameState, GameSummary, columns_of, summary_of
from .listings import Caption, search_labels, search_words
from .queries import OWN_GAMES, read_query
from .quota import require_room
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
        columns["shelved"] = record.study
        return cls(columns, opponents, search_words(record, caption, ""), [])

    @property
    def size(self) -> int:
        return sum(len(self.columns[name] or "") for name in ("header", "packed_moves", "annotations"))


class Library:
    def __init__(self, store: Store, games_with: Callable[[str], Collection[int]] | None = None) -> None:
        """`games_with` finds the games that reached a position. A search for one needs it."""
        self._games_with = games_with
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
                own_columns = {"stake": 0, "shelved": shelved or columns["shelved"]}
                ids.append(self._games.insert(columns | own_columns, seats, words, labels))
            require_room(self._database, self._player)
        return ids

    def shelve(self, ids: Sequence[int]) -> None:
        """Stop offering games that were just imported as games in progress."""
        self._database.write(f"UPDATE games SET shelved = 1 WHERE id IN ({listed(ids)}) AND saves = 0")

    def withdraw(self, ids: Sequence[int]) -> None:
        """Take back games that were just imported, except any that has been played on since."""
        self._delete(ids, "saves = 0")

    def delete(self, ids: Sequence[int]) -> int:
        """Delete games, except those that belong to other players too, and return how many went."""
        return self._delete(ids, "NOT shared")

    def find(self, query: str, limit: int, skip: int = 0) -> list[GameSummary]:
        """The games that match every term of a query, from the highest number. With no terms, the latest played.

        The chapters of studies are left out, unless the query names a study or a chapter.
        """
        if read_query(query).is_empty:
            return self._games.summaries(limit, skip, chapters=False)
        return self.summaries(self.ids(query, limit, skip, chapters=False))

    def find_all(self, query: str, limit: int | None = None) -> Iterator[GameSummary]:
        """As `find`, but in little memory however many games there are."""
        if not read_query(query).is_empty:
            ids = self.ids(query, limit, chapters=False)
        elif limit is not None and limit <= BATCH:
            ids = [summary.id for summary in self.find(query, limit)]
        else:
            chapters = self._chapters()
            ids = [id for id in self._games.recent_ids() if id not in chapters][:limit]
        for first in range(0, len(ids), BATCH):
            yield from self.summaries(ids[first : first + BATCH])

    def ids(
        self,
        query: str = "",
        limit: int | None = None,
        skip: int = 0,
        *,
        game: str | None = None,
        chapters: bool = True,
    ) -> list[int]:
        """The numbers of the games that match, from the highest. With `game`, only those of that kind."""
        conditions, positions, needs_facts, asks_for_chapters, is_own = read_query(query)
        left_out = set() if chapters or asks_for_chapters else self._chapters()
        required: list[Collection[int]] = [] if game is None else [set(self._games.recent_ids(game=game))]
        for position in positions:
            assert self._games_with
            required.append(self._games_with(position))
        if conditions:
            whose = (
                "game IN (SELECT game FROM shared_games)"
                if self._games.is_servers
                else f"player = {self._player:d}"
            )
            tables = "listings LEFT JOIN facts USING (player, game)" if needs_facts else "listings"
            if is_own and limit is None and not self._games.is_servers:  # they may be few among many
                tables = "facts INDEXED BY facts_of_own_games CROSS JOIN listings USING (player, game)"
                whose += f" AND {OWN_GAMES}"
            rows = self._database.read(
                f"SELECT DISTINCT game FROM {tables} WHERE {whose} "
                f"AND {' AND '.join(one.sql for one in conditions)} ORDER BY game DESC LIMIT ?",
                [
                    *(parameter for one in conditions for parameter in one.parameters),
                    -1 if limit is None or required else skip + limit + len(left_out),
                ],
            )
            ids = [id for (id,) in rows]
        else:  # a damaged store may have lost the listings of games that it can still read
            ids = sorted(required.pop() if required else self._games.recent_ids(), reverse=True)
        for wanted in required:
            ids = [id for id in ids if id in wanted]
        return [id for id in ids if id not in left_out][skip:][:limit]

    def _chapters(self) -> set[int]:
        """Those that are not games as well."""
        find = "SELECT game FROM facts WHERE player = ? AND study IS NOT NULL AND is_game = 0"
        return {id for (id,) in self._database.read(find, [self._player])}

    def summaries(self, ids: Sequence[int]) -> list[GameSummary]:
        rows = self._database.read(
            f"SELECT {SUMMARY} FROM {GAMES} WHERE games.id IN ({listed(ids)})", {"player": self._player}
        )
        found = {row[0]: summary_of(row) for row in rows}
        return [found[id] for id in ids if id in found]

    def _delete(self, ids: Sequence[int], condition: str) -> int:
        deleted = 0
        for first in range(0, len(ids), BATCH):
            if first:
                time.sleep(YIELD_SECONDS)
            deleted += self._database.write(
                f"DELETE FROM games WHERE id IN ({listed(ids[first : first + BATCH])}) "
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
