"""The games between people on a server, as the lobby lists them."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .changes import LOBBY, game_topic, player_topic
from .database import Database

_STILL_PLAYING = (
    "player AND NOT EXISTS "
    "(SELECT 1 FROM results WHERE game_id = seats.game AND results.player = seats.player)"
)
"""The condition for a person's seat, unless they have left the others to play on."""
_DEADLINE = "turn_started + time_left - turn_elapsed"
_NEEDS_REFEREE = f"(mover IS NULL OR {_DEADLINE} <= ?)"
# CROSS JOIN makes SQLite start from the few shared games, and not from the many games.
_WITH_GAMES = "shared_games CROSS JOIN games ON games.id = shared_games.game"


class Seated(NamedTuple):
    player: int
    name: str
    connected: bool
    awaited_since: float | None
    """None unless the clocks are waiting for them to come to the table."""


class SharedGame(NamedTuple):
    id: int
    game: str
    plies: int
    updated: float
    private: bool
    room: str | None
    mover: int | None
    """The player whose turn it is."""
    deadline: float | None
    """When the mover's flag falls, if a clock is running."""
    tournament: int | None
    slow: bool
    repeats_start: bool
    """Whether it is the second game of a pair that share their seed."""
    people: tuple[Seated, ...]

    def needs_referee(self, now: float) -> bool:
        return self.mover is None or (self.deadline is not None and self.deadline <= now)

    def awaits(self, player: int) -> bool:
        return any(person.player == player and person.awaited_since for person in self.people)

    def has_seated(self, player: int) -> bool:
        return any(person.player == player for person in self.people)


class SharedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game: int, *, slow: bool, **columns: object) -> None:
        """A slow game waits for nobody, so its clock starts now."""
        columns |= {"game": game, "slow": slow}
        self._database.write(
            f"INSERT INTO shared_games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
            list(columns.values()),
        )
        if slow:
            self.start_clock(game, time.time())
        else:
            self._await_players(str(game))
        self._tell_players(game)

    def note_turn(self, game: int, mover: int | None, time_left: float | None, score: str | None) -> None:
        """Only a finished game has a `score`."""
        self._database.write(
            "UPDATE shared_games SET mover = ?, time_left = ?, score = ?, live = ? WHERE game = ?",
            [mover, time_left, score, score is None, game],
        )
        if score is not None:
            self._tell_players(game)
        elif mover:
            self._database.announce(player_topic(mover))

    def start_clock(self, game: int, now: float) -> None:
        """Start it, unless it is running, a player is awaited, or the computer is to move."""
        self._database.write(
            "UPDATE games SET turn_started = :now WHERE id = :game AND turn_started IS NULL AND NOT finished "
            "AND (SELECT mover FROM shared_games WHERE game = :game) AND id NOT IN (SELECT game FROM awaited)",
            {"now": now, "game": game},
        )
        self._database.announce(game_topic(game))

    def open_to_spectators(self, tournament: int) -> None:
        self._database.write(
            "UPDATE shared_games SET private = 0 WHERE private AND tournament = ?", [tournament]
        )

    def score(self, game: int) -> str | None:
        """None while it is unfinished, and for a game from before format 3."""
        rows = self._database.read("SELECT score FROM shared_games WHERE game = ?", [game])
        return rows[0][0] if rows else None

    def in_tournament(self, tournament: int) -> list[SharedGame]:
        return self._where("live AND tournament = ?", [tournament])

    def needing_referee(self, now: float) -> list[int]:
        """The slow games outside tournaments in which a flag has fallen, or the computer is to move."""
        rows = self._database.read(
            f"SELECT games.id FROM {_WITH_GAMES} WHERE live AND slow AND tournament IS NULL "
            f"AND {_NEEDS_REFEREE}",
            [now],
        )
        return [id for (id,) in rows]

    def need_heartbeats(self, now: float) -> bool:
        """Whether a referee may have to read a clock about now, which it can do only while the heartbeat is fresh."""
        condition = f"live AND CASE WHEN slow THEN {_NEEDS_REFEREE} ELSE tournament END"
        return bool(self._database.read(f"SELECT 1 FROM {_WITH_GAMES} WHERE {condition} LIMIT 1", [now]))

    def get(self, game: int) -> SharedGame | None:
        return next(iter(self._where("games.id = ?", [game])), None)

    def begun_from(self, invitation: int) -> int | None:
        rows = self._database.read("SELECT game FROM shared_games WHERE invitation = ?", [invitation])
        return int(rows[0][0]) if rows else None

    def of_player(self, player: int) -> list[SharedGame]:
        """A player's unfinished games. Like the other lists, it has the newest first."""
        seated = (
            f"SELECT 1 FROM seats WHERE seats.game = shared_games.game AND player = ? AND {_STILL_PLAYING}"
        )
        return self._where(f"live AND EXISTS ({seated})", [player])

    def in_room(self, room: str) -> list[SharedGame]:
        return self._where("live AND room = ?", [room])

    def public(self, limit: int) -> list[SharedGame]:
        """Of the unfinished games that anyone may watch, those with the latest moves."""
        return self._where("live AND NOT private", [], limit)

    def awaited(self, game: int) -> set[int]:
        """The players who have not been at the table since the game began or was interrupted."""
        return {
            player for (player,) in self._database.read("SELECT player FROM awaited WHERE game = ?", [game])
        }

    def stop_awaiting(self, game: int, player: int) -> None:
        self._database.write("DELETE FROM awaited WHERE game = ? AND player = ?", [game, player])
        self._database.announce(game_topic(game))

    def interrupt(self) -> None:
        """Stop every clock as it stood at the server's last heartbeat, until all of that game's players are back.

        A slow game's clock runs on, and is given back the time since that heartbeat.
        """
        every, now = "SELECT game FROM shared_games WHERE live", time.time()
        live = f"{every} AND NOT slow"
        self._database.write(
            "UPDATE games SET turn_started = "
            "min(:now, turn_started + max(0, :now - coalesce((SELECT time FROM heartbeat), 0))) "
            f"WHERE turn_started IS NOT NULL AND id IN ({every} AND slow)",
            {"now": now},
        )
        self._database.write(
            "UPDATE games SET turn_started = NULL, "
            "turn_elapsed = turn_elapsed + max(0, coalesce((SELECT time FROM heartbeat), 0) - turn_started) "
            f"WHERE turn_started IS NOT NULL AND id IN ({live})"
        )
        self._await_players(live)
        self._database.announce(*(game_topic(game) for (game,) in self._database.read(every)))

    def _await_players(self, games: str) -> None:
        self._database.write(
            f"REPLACE INTO awaited SELECT game, player, ? FROM seats WHERE game IN ({games}) AND {_STILL_PLAYING}",
            [time.time()],
        )

    def _tell_players(self, game: int) -> None:
        players = self._database.read("SELECT player FROM seats WHERE game = ? AND player", [game])
        self._database.announce(LOBBY, *(player_topic(player) for (player,) in players))

    def _where(self, condition: str, values: Sequence[object], limit: int = -1) -> list[SharedGame]:
        chosen = f"FROM {_WITH_GAMES} WHERE {condition} ORDER BY +recency DESC LIMIT {limit}"
        people: defaultdict[int, list[Seated]] = defaultdict(list)
        with self._database.transaction(write=False):
            rows = self._database.read(
                f"SELECT games.id, games.game, plies, updated, private, room, mover, {_DEADLINE}, "
                f"tournament, slow, repeats_start {chosen}",
                values,
            )
            for id, *person in self._database.read(
                "SELECT game, player, name, player IN (SELECT player FROM sessions), "
                "(SELECT since FROM awaited WHERE awaited.game = seats.game AND awaited.player = seats.player) "
                "FROM seats "
                f"JOIN players ON players.id = player WHERE game IN (SELECT games.id {chosen}) "
                f"AND (NOT (SELECT live FROM shared_games WHERE game = seats.game) OR {_STILL_PLAYING}) ORDER BY seat",
                values,
            ):
                people[id].append(Seated(*person))
        return [SharedGame._make([*row, tuple(people[row[0]])]) for row in sorted(rows, reverse=True)]
