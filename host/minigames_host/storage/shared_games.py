"""The games between people on a server, as the lobby lists them."""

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


class Seated(NamedTuple):
    player: int
    name: str
    connected: bool


class SharedGame(NamedTuple):
    id: int
    game: str
    plies: int
    updated: float
    private: bool
    room: str | None
    mover: int | None
    """The player whose turn it is."""
    people: tuple[Seated, ...]

    def has_seated(self, player: int) -> bool:
        return any(person.player == player for person in self.people)


class SharedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game: int, invitation: int, mover: int | None, *, private: bool, room: str | None) -> None:
        self._database.write(
            "INSERT INTO shared_games (game, invitation, private, room, mover) VALUES (?, ?, ?, ?, ?)",
            [game, invitation, private, room, mover],
        )
        self._await_players(str(game))

    def note_turn(self, game: int, mover: int | None, *, finished: bool) -> None:
        self._database.write(
            "UPDATE shared_games SET mover = ?, live = ? WHERE game = ?", [mover, not finished, game]
        )
        if finished:
            players = self._database.read("SELECT player FROM seats WHERE game = ? AND player", [game])
            self._database.announce(LOBBY, *(player_topic(player) for (player,) in players))
        elif mover:
            self._database.announce(player_topic(mover))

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
        """Stop every clock as it stood at the server's last heartbeat, until all of that game's players are back."""
        live = "SELECT game FROM shared_games WHERE live"
        self._database.write(
            "UPDATE games SET turn_started = NULL, "
            "turn_elapsed = turn_elapsed + max(0, coalesce((SELECT time FROM heartbeat), 0) - turn_started) "
            f"WHERE turn_started IS NOT NULL AND id IN ({live})"
        )
        self._await_players(live)
        self._database.announce(*(game_topic(game) for (game,) in self._database.read(live)))

    def _await_players(self, games: str) -> None:
        self._database.write(
            f"REPLACE INTO awaited SELECT game, player FROM seats WHERE game IN ({games}) AND {_STILL_PLAYING}"
        )

    def _where(self, condition: str, values: Sequence[object], limit: int = -1) -> list[SharedGame]:
        # CROSS JOIN makes SQLite start from the few shared games, and not from the many games.
        chosen = (
            f"FROM shared_games CROSS JOIN games ON games.id = shared_games.game WHERE {condition} "
            f"ORDER BY +recency DESC LIMIT {limit}"
        )
        people: defaultdict[int, list[Seated]] = defaultdict(list)
        with self._database.transaction(write=False):
            rows = self._database.read(
                f"SELECT games.id, games.game, plies, updated, private, room, mover {chosen}", values
            )
            for id, *person in self._database.read(
                "SELECT game, player, name, player IN (SELECT player FROM sessions) FROM seats "
                f"JOIN players ON players.id = player WHERE game IN (SELECT games.id {chosen}) "
                f"AND (NOT (SELECT live FROM shared_games WHERE game = seats.game) OR {_STILL_PLAYING}) ORDER BY seat",
                values,
            ):
                people[id].append(Seated(*person))
        return [SharedGame._make([*row, tuple(people[row[0]])]) for row in sorted(rows, reverse=True)]
