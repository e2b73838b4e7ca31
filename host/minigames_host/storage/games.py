"""The stored games that a player can see, with their seats, moves and results."""

import json
import time
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from attrs import evolve

from minigames import Annotation, Outcome
from minigames.game import progress_key

from ..errors import HostError, shorten
from .annotations import pack_annotations, unpack_annotations
from .database import Database
from .facts import Side
from .listings import Caption, day_of, result_labels, search_labels, search_words
from .players import CAMPAIGN_LEVEL
from .quota import GRACE, require_room
from .records import Record, record_from_json, record_to_json
from .results import PlayerResult, Standing


class Conflict(HostError):
    """Another process changed the game first."""


class Stopwatch(NamedTuple):
    """The time taken by the turn under way. It holds only times, so any process can read it."""

    elapsed: float = 0.0
    """The seconds taken before it was last started."""
    started: float | None = None
    """When it was last started, in seconds since the epoch. None while it is stopped."""

    def reading(self, now: float) -> float:
        return self.elapsed + (0 if self.started is None else max(0, now - self.started))

    def stopped(self, now: float) -> "Stopwatch":
        return Stopwatch(self.reading(now))


class GameState(NamedTuple):
    """Everything about a game that a commit holds."""

    record: Record
    finished: bool
    stopwatch: Stopwatch = Stopwatch()
    draw_offer: tuple[int, ...] = ()
    """The seats that have agreed to a draw."""
    takeback: tuple[int, ...] = ()
    """The seats that have agreed to take back the last move of the first of them."""


class ListedFacts(NamedTuple):
    """What lists show from the index. See `GameFacts`. All are empty until the game is indexed."""

    own_seat: int | None = None
    own_standing: str | None = None
    full_moves: int | None = None
    opening: str | None = None
    study: str | None = None
    sides: str | None = None

    @property
    def ratings(self) -> list[str]:
        """Each seat's, or an empty text."""
        return [Side(*side).rating for side in json.loads(self.sides or "[]")]


class GameSummary(NamedTuple):
    """A stored game, as far as lists need it."""

    id: int
    game: str
    level: str
    standing: Standing
    plies: int
    assisted: bool
    imported: bool
    practice: bool
    shared: bool
    updated: float
    stake: int
    """The prestige for winning it, if it answers a challenge."""
    reward: int
    """The prestige that it has paid."""
    caption: Caption = Caption()
    place: int | None = None
    points: int | None = None
    score: int | None = None
    """These three are as in `PlayerResult`."""
    facts: ListedFacts = ListedFacts()

    @property
    def full_moves(self) -> int:
        """The rows of its score sheet. Until the game is indexed, the seats are taken to move in turn."""
        return self.facts.full_moves or -(-self.plies // max(1, len(self.caption.seats)))

    @property
    def day(self) -> str:
        """When it was last played."""
        return day_of(self.updated)


class StoredGame(NamedTuple):
    summary: GameSummary
    state: GameState
    players: tuple[int | None, ...]
    """The id of the player in each seat; None for a computer."""
    saves: int
    last_seen: float
    """When a process last showed that it was attending to the clock."""


SUMMARY = """
    games.id, games.game, games.level,
    coalesce(results.standing, CASE WHEN finished THEN 'finished' ELSE 'playing' END),
    plies, games.assisted, imported, practice, shared, updated, stake, coalesce(results.reward, 0), caption,
    results.place, results.points, results.score, own_seat, own_standing, full_moves, opening, study, sides
"""
GAMES = (
    "games LEFT JOIN results ON results.game_id = games.id AND results.player = :player "
    "LEFT JOIN facts ON facts.game = games.id AND facts.player = :player"
)
_OWN = (
    "(owner = :player OR EXISTS (SELECT 1 FROM seats WHERE seats.game = games.id AND seats.player = :player))"
)
_PUBLIC = "EXISTS (SELECT 1 FROM shared_games WHERE shared_games.game = games.id AND NOT private)"
_FEW_GAMES = 2000
_PLIES_BETWEEN_QUOTA_CHECKS = 256
# A counter orders the games, because the system's clock may jump.
_NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"


class Games:
    def __init__(self, database: Database, player: int, *, server: bool = False) -> None:
        """With `server`, every shared game counts as the player's own, and no other does."""
        self._database = database
        self._player = player
        self.is_servers = server
        self._own = "shared" if server else _OWN
        self._visible = f"{GAMES} WHERE {self._own}"

    def add(
        self,
        state: GameState,
        *,
        stake: int = 0,
        players: Sequence[int | None] = (),
        id: int | None = None,
        outcome: Outcome | None = None,
    ) -> int:
        """Store a new game, and return its id. This player takes each person's seat that `players` leaves empty."""
        record = state.record
        if record.practice:  # it goes on from an undo, so the result that the game came with no longer holds
            record = evolve(record, result="")
            state = state._replace(record=record)
        seats = [
            ((player or self._player) if seat.opponent is None else None, seat.opponent)
            for seat, player in zip_longest(record.seats, players)
        ]
        with self._database.transaction():
            named = _with_names(record, self._names([player for player, _ in seats]))
            caption, columns = Caption.of(named, outcome), columns_of(state)
            id = self.insert(
                columns | {"id": id, "stake": stake, "caption": caption.to_json(), "shelved": record.study},
                seats,
                search_words(record, caption, day_of(columns["updated"])),
                _labels(state),
            )
            self._write_moves(id, record, 0)
            require_room(self._database, self._player)
        return id

    def insert(
        self,
        columns: Mapping[str, Any],
        seats: Sequence[tuple[int | None, str | None]],
        words: bytes,
        labels: bytes,
    ) -> int:
        """Write a game's row, its seats as players or opponents, and its listings. The caller holds a transaction."""
        columns = {**columns, "owner": self._player}
        id = self._database.write(
            f"INSERT INTO games ({', '.join(columns)}, recency) "
            f"VALUES ({', '.join('?' * len(columns))}, {_NEXT_RECENCY})",
            list(columns.values()),
        ).lastrowid
        assert id
        self._database.write_many(
            "INSERT INTO seats VALUES (?, ?, ?, ?)",
            [(id, number, *seat) for number, seat in enumerate(seats)],
        )
        players = {self._player, *(player for player, _ in seats if player)}
        self._database.write_many(
            "INSERT INTO listings VALUES (?, ?, ?, ?)", [(player, id, words, labels) for player in players]
        )
        return id

    def update(
        self, id: int, saves: int, state: GameState, unchanged: int, outcome: Outcome | None = None
    ) -> None:
        """Save a game that was last seen after `saves` saves, and whose first `unchanged` moves are stored."""
        # An imported game's moves are packed until it is played on, which also outdates the file's result.
        first_change_to_import = state.record.imported and not saves
        record = evolve(state.record, result="") if state.record.result else state.record
        columns = columns_of(state._replace(record=record))
        with self._database.transaction():
            if not self._database.write(
                f"UPDATE games SET {', '.join(f'{name} = :{name}' for name in columns)}, "
                f"recency = {_NEXT_RECENCY}, saves = saves + 1, packed_moves = NULL "
                "WHERE id = :id AND saves = :saves AND NOT finished",
                columns | {"id": id, "saves": saves},
            ).rowcount:
                raise Conflict("this game was changed in another window")
            self._write_moves(id, record, 0 if first_change_to_import else unchanged)
            if state.finished or first_change_to_import:
                self.relist(id, state._replace(record=record), outcome, day_of(columns["updated"]))
            # A move against a person is never refused, since its clock would run on.
            step = _PLIES_BETWEEN_QUOTA_CHECKS
            if len(record.moves) // step > unchanged // step and not record.shared:
                require_room(self._database, self._player, GRACE)

    def annotations(self, id: int) -> tuple[Annotation, ...]:
        """As they are stored now. The analysis board may have changed them while the game was open."""
        rows = self._database.read("SELECT annotations FROM games WHERE id = ?", [id])
        return unpack_annotations(rows[0][0]) if rows else ()

    def annotate(self, id: int, record: Record) -> None:
        """Store the annotations and the review of `record`. This is not a save, and a finished game may have it."""
        header = record_to_json(evolve(record, moves=(), times=(), annotations=()))
        with self._database.transaction():
            self._database.write(
                "UPDATE games SET header = ?, annotations = ? WHERE id = ?",
                [header, pack_annotations(record.annotations, len(record.moves)), id],
            )
            require_room(self._database, self._player, GRACE)

    def update_stopwatch(self, id: int, saves: int, stopwatch: Stopwatch, now: float) -> None:
        """This is not a save: it conflicts with nothing, and it is dropped if the game has moved on."""
        self._database.write(
            "UPDATE games SET turn_elapsed = ?, turn_started = ?, last_seen = ? WHERE id = ? AND saves = ?",
            [*stopwatch, now, id, saves],
        )

    def append_result(self, id: int, player: int, record: Record, result: PlayerResult, reward: int) -> None:
        """A player who has a result for this game already, since they left it early, keeps that one."""
        self._database.write(
            "INSERT OR IGNORE INTO results (game_id, game, level, assisted, ended, player, reward, challenge, rival, "
            f"{', '.join(result._fields)}) SELECT id, ?, level, assisted, updated, ?, ?, ?, ?"
            f"{', ?' * len(result)} FROM games WHERE id = ?",
            [
                progress_key(record.game, record.revision),
                player,
                reward,
                record.challenge,
                record.rival or None,
                *result,
                id,
            ],
        )
        for game, imported, shared, *kept in self._database.read(
            f"SELECT games.game, imported, shared, standing, place, score FROM {GAMES} WHERE games.id = :id",
            {"player": player, "id": id},
        ):
            self._database.write(
                "UPDATE listings SET labels = ? WHERE player = ? AND game = ?",
                [search_labels(game, result_labels(*kept), imported, shared), player, id],
            )

    def delete(self, id: int) -> None:
        """Its results stay. A shared game belongs to all of its players, so it can go only before its first move."""
        with self._database.transaction():
            for shared, begun in self._database.read(
                "SELECT shared, plies OR finished OR games.id IN (SELECT game FROM boards) "
                f"FROM {self._visible} AND games.id = :id",
                {"player": self._player, "id": id},
            ):
                if shared and begun:
                    raise HostError("this game belongs to the other players too, so it cannot be deleted")
                self._database.write("DELETE FROM games WHERE id = ?", [id])

    def load(self, id: int, *, watching: bool = False) -> StoredGame:
        """One of this player's games or, with `watching`, any shared game that is not private."""
        read = self._database.read
        with self._database.transaction(write=False):
            rows = read(
                f"SELECT header, saves, finished, turn_elapsed, turn_started, last_seen, draw_offer, takeback, "
                f"packed_moves, annotations, {SUMMARY} FROM {GAMES} "
                f"WHERE games.id = :id AND ({self._own} OR (:watching AND {_PUBLIC}))",
                {"player": self._player, "id": id, "watching": watching},
            )
            if not rows:
                raise HostError(f"there is no stored game {id}")
            moves = read(
                "SELECT ply, CAST(move AS TEXT), seconds FROM moves WHERE game = ? ORDER BY ply", [id]
            )
            seated = read("SELECT seat, id, name FROM seats JOIN players ON id = player WHERE game = ?", [id])
        header, saves, finished, elapsed, started, last_seen, draw_offer, takeback = rows[0][:8]
        packed_moves, annotations, *listed = rows[0][8:]
        summary = summary_of(listed)
        try:
            if packed_moves:
                moves = [(ply, *pair) for ply, pair in enumerate(zip_longest(*json.loads(packed_moves)))]
            if [ply for ply, _, _ in moves] != list(range(summary.plies)):
                raise ValueError("some of its moves are missing")
            record = evolve(record_from_json(header), annotations=unpack_annotations(annotations))
            agreed = tuple(json.loads(draw_offer)), tuple(json.loads(takeback))
        except (ValueError, TypeError) as error:
            raise HostError(f"game {id} is kept, but cannot be read: {shorten(error)}") from None
        players = {seat: player for seat, player, _ in seated}
        times = tuple(seconds for _, _, seconds in moves)
        record = evolve(
            _with_names(record, {seat: name for seat, _, name in seated}),
            moves=tuple(move for _, move, _ in moves),
            times=times if times.count(None) < len(times) else (),
        )
        return StoredGame(
            summary,
            GameState(record, bool(finished), Stopwatch(elapsed, started), *agreed),
            tuple(players.get(seat) for seat in range(len(record.seats))),
            saves,
            last_seen or summary.updated,
        )

    def relist(self, id: int, state: GameState, outcome: Outcome | None, day: str) -> None:
        """Write again what lists show of a game, and the words that find it."""
        caption = Caption.of(state.record, outcome)
        self._database.write("UPDATE games SET caption = ? WHERE id = ?", [caption.to_json(), id])
        self._database.write(
            "UPDATE listings SET words = ?, labels = ? WHERE game = ?",
            [search_words(state.record, caption, day), _labels(state), id],
        )

    def without_score(self) -> list[int]:
        """The finished hot-seat and watched games that a store before format 3 listed with no score."""
        rows = self._database.read(
            "SELECT game_id FROM results CROSS JOIN games ON games.id = game_id "
            """WHERE player = ? AND standing = 'finished' AND caption LIKE '%, ""]'""",
            [self._player],
        )
        return [id for (id,) in rows]

    def under_way(self, game: str) -> list[tuple[int, int]]:
        """The id and the count of saves of each unfinished game of this kind that is played here without help."""
        return self._database.read(
            f"SELECT games.id, saves FROM {self._visible} AND finished = 0 AND shelved = 0 AND games.game = :game "
            "AND NOT imported AND (shared OR (plies AND NOT games.assisted)) AND results.id IS NULL",
            {"player": self._player, "game": game},
        )

    def latest_save(self, id: int) -> tuple[int, Stopwatch]:
        """A game's count of saves and its stopwatch, which show cheaply whether another process has changed it."""
        find = "SELECT saves, turn_elapsed, turn_started FROM games WHERE id = ?"
        for saves, elapsed, started in self._database.read(find, [id]):
            return saves, Stopwatch(elapsed, started)
        raise HostError(f"game {id} was discarded in another window, or by another player")

    def summary(self, id: int) -> GameSummary:
        find = f"SELECT {SUMMARY} FROM {self._visible} AND games.id = :id"
        for row in self._database.read(find, {"player": self._player, "id": id}):
            return summary_of(row)
        raise HostError(f"there is no stored game {id}")

    def summaries(
        self, limit: int, skip: int = 0, *, playing: bool = False, chapters: bool = True
    ) -> list[GameSummary]:
        """The games played most recently, with or without the chapters of studies."""
        wanted = (
            f"{self._own} AND finished = 0 AND shelved = 0 AND results.id IS NULL"
            if playing
            else self._all_own() + ("" if chapters else " AND is_game IS NOT 0")
        )
        rows = self._database.read(
            f"SELECT {SUMMARY} FROM {GAMES} WHERE {wanted} ORDER BY recency DESC LIMIT :limit OFFSET :skip",
            {"player": self._player, "limit": limit, "skip": skip},
        )
        return [summary_of(row) for row in rows]

    def recent_ids(self, limit: int | None = None, *, game: str | None = None) -> list[int]:
        """The ids of the games played most recently, of every kind or only of `game`."""
        rows = self._database.read(
            f"SELECT id FROM games WHERE game = coalesce(:game, game) AND {self._all_own()} "
            "ORDER BY recency DESC LIMIT :limit",
            {"player": self._player, "game": game, "limit": -1 if limit is None else limit},
        )
        return [id for (id,) in rows]

    def last_id(self) -> int:
        """The highest number of anyone's game."""
        return int(self._database.read("SELECT coalesce(max(id), 0) FROM games")[0][0])

    def latest(self, *, playing: bool = False) -> int:
        """The id of the game played most recently."""
        for summary in self.summaries(1, playing=playing):
            return summary.id
        raise HostError("there is no unfinished game" if playing else "no game has been stored yet")

    def _all_own(self) -> str:
        """The condition for the player's games, in the form that is quickest for listing them.

        A few games among other players' many are found through their listings, which a damaged store may have lost.
        """
        more = "SELECT 1 FROM listings WHERE player = ? LIMIT 1 OFFSET ?"
        if self.is_servers or self._database.problem or self._database.read(more, [self._player, _FEW_GAMES]):
            return self._own
        return "games.id IN (SELECT game FROM listings WHERE player = :player)"

    def _names(self, players: Sequence[int | None]) -> dict[int, str]:
        """The name of the player in each seat that has one."""
        find = "SELECT name FROM players WHERE id = ?"
        return {
            seat: name
            for seat, player in enumerate(players)
            for (name,) in self._database.read(find, [player])
        }

    def _write_moves(self, id: int, record: Record, first: int) -> None:
        self._database.write("DELETE FROM moves WHERE game = ? AND ply >= ?", [id, first])
        moves = enumerate(zip_longest(record.moves[first:], record.times[first:]), first)
        rows = [(id, ply, move, seconds) for ply, (move, seconds) in moves]
        self._database.write_many("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)


def summary_of(row: Sequence[Any]) -> GameSummary:
    """A row of the columns in SUMMARY."""
    *columns, caption, place, points, score = row[: -len(ListedFacts._fields)]
    facts = ListedFacts(*row[-len(ListedFacts._fields) :])
    return GameSummary._make([*columns, Caption.from_json(caption), place, points, score, facts])


def _with_names(record: Record, names: Mapping[int, str]) -> Record:
    """The record with its players' names. An imported game keeps those that it came with."""
    if record.imported:
        return record
    seats = (evolve(seat, name=names.get(at) or seat.name) for at, seat in enumerate(record.seats))
    return evolve(record, seats=tuple(seats))


def _labels(state: GameState) -> bytes:
    record = state.record
    return search_labels(
        record.game, "finished" if state.finished else "playing", record.imported, record.shared
    )


def columns_of(state: GameState) -> dict[str, Any]:
    """The columns of a game's row that each save writes."""
    record, now = state.record, time.time()
    opponents = dict.fromkeys(seat.opponent for seat in record.first_seats if seat.opponent)
    level = record.level or "+".join(opponents) or ("hot-seat" if len(record.seats) > 1 else "")
    return {
        "header": record_to_json(evolve(record, moves=(), times=(), annotations=())),
        "annotations": pack_annotations(record.annotations, len(record.moves)),
        "game": record.game,
        "level": "online" if record.shared else CAMPAIGN_LEVEL if record.campaign else level,
        "plies": len(record.moves),
        "assisted": record.assisted,
        "imported": record.imported,
        "practice": record.practice,
        "shared": record.shared,
        "finished": state.finished,
        "shelved": False,
        "updated": now,
        "turn_elapsed": state.stopwatch.elapsed,
        "turn_started": state.stopwatch.started,
        "last_seen": now,
        "draw_offer": json.dumps(state.draw_offer),
        "takeback": json.dumps(state.takeback),
    }
