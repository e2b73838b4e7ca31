"""What is kept between runs: games, the profile, waiting challenges and preferences."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from attrs import evolve

from minigames import Outcome, Profile

from .database import Database
from .errors import HostError, brief
from .paths import store_path
from .records import Record, record_from_json, record_to_json

Standing = Literal["playing", "won", "lost", "drawn", "finished"]


class Listing(NamedTuple):
    """A stored game, as far as lists need it."""

    id: int
    game: str
    level: str
    standing: Standing
    plies: int
    assisted: bool
    imported: bool
    updated: float
    stake: int
    """The prestige for winning it, if it answers a challenge."""
    reward: int
    saves: int

    @property
    def day(self) -> str:
        """When it was last played."""
        return time.strftime("%Y-%m-%d", time.localtime(self.updated))


class Tally(NamedTuple):
    game: str
    level: str
    won: int
    drawn: int
    lost: int
    assisted: int
    """How many of the wins had help."""


class Conflict(HostError):
    """Another shell changed the game first."""


_LISTING = f"SELECT {', '.join(Listing._fields)} FROM games"
# A counter orders the games, because the clock may jump.
_NEXT = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"


def standing_of(record: Record, outcome: Outcome | None) -> Standing:
    """How a game stands for its one human player."""
    if outcome is None:
        return "playing"
    if record.lone_person is None or record.imported:
        return "finished"
    payoff = outcome.payoffs[record.lone_person]
    return "won" if payoff == 1 else "lost" if payoff == 0 else "drawn"


class Store:
    """One SQLite file: by default the player's own."""

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self.database = Database(store_path() if path is None else Path(path))
        self._run = self.database.run
        self.transaction = self.database.transaction

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def add(self, record: Record, outcome: Outcome | None, stake: int = 0) -> int:
        with self.transaction():
            [(id,)] = self._run(
                "INSERT INTO games (header, game, level, standing, plies, assisted, imported, updated, "
                "stake, recency) VALUES (:header, :game, :level, :standing, :plies, :assisted, :imported, "
                f":updated, :stake, {_NEXT}) RETURNING id",
                _columns(record, outcome) | {"stake": stake},
            )
            self._write_moves(id, record, 0)
        return int(id)

    def update(self, id: int, saves: int, record: Record, outcome: Outcome | None, unchanged: int) -> None:
        """Save a game that was last seen after `saves` saves, and whose first `unchanged` moves are stored."""
        with self.transaction():
            if not self._run(
                "UPDATE games SET header = :header, standing = :standing, plies = :plies, "
                f"assisted = :assisted, updated = :updated, recency = {_NEXT}, saves = saves + 1 "
                "WHERE id = :id AND saves = :saves RETURNING id",
                _columns(record, outcome) | {"id": id, "saves": saves},
            ):
                raise Conflict("this game was changed in another window")
            self._write_moves(id, record, unchanged)

    def delete(self, id: int) -> None:
        self._run("DELETE FROM games WHERE id = ?", [id])

    def load(self, id: int) -> tuple[Listing, Record]:
        with self.transaction(write=False):
            rows = self._run(f"{_LISTING} WHERE id = ?", [id])
            if not rows:
                raise HostError(f"there is no stored game {id}")
            [(header,)] = self._run("SELECT header FROM games WHERE id = ?", [id])
            moves = self._run("SELECT ply, CAST(move AS TEXT) FROM moves WHERE game = ? ORDER BY ply", [id])
        listing = Listing(*rows[0])
        try:
            if [ply for ply, _ in moves] != list(range(listing.plies)):
                raise ValueError("some of its moves are missing")
            return listing, evolve(record_from_json(header), moves=tuple(move for _, move in moves))
        except (ValueError, TypeError) as error:
            raise HostError(f"game {id} is kept, but cannot be read: {brief(error)}") from None

    def listings(self, limit: int, skip: int = 0, *, playing: bool = False) -> list[Listing]:
        """The games played most recently."""
        where = "WHERE standing = 'playing'" if playing else ""
        rows = self._run(f"{_LISTING} {where} ORDER BY recency DESC LIMIT ? OFFSET ?", [limit, skip])
        return [Listing(*row) for row in rows]

    def tallies(self) -> Iterator[Tally]:
        """Results by game and level, of games that one person played here."""
        for row in self._run(
            "SELECT game, level, sum(games * (standing = 'won')), sum(games * (standing = 'drawn')), "
            "sum(games * (standing = 'lost')), sum(games * (standing = 'won') * assisted) FROM tallies "
            "WHERE standing IN ('won', 'drawn', 'lost') AND games > 0 GROUP BY game, level"
        ):
            yield Tally(*row)

    def profile(self) -> Profile:
        wins = self._run(
            "SELECT game, sum(games) FROM tallies WHERE standing = 'won' AND games > 0 GROUP BY game"
        )
        [(prestige,)] = self._run("SELECT coalesce(max(prestige), 0) FROM profile")
        return Profile(prestige=prestige, wins=dict(wins))

    def pay(self, id: int, reward: int) -> int:
        """Add a game's reward to the prestige unless it has paid before. Returns what was paid."""
        with self.transaction():
            if not self._run(
                "UPDATE games SET reward = ? WHERE id = ? AND reward = 0 RETURNING id", [reward, id]
            ):
                return 0
            self.grant(reward)
        return reward

    def grant(self, prestige: int) -> None:
        self._run("UPDATE profile SET prestige = max(0, prestige + ?)", [prestige])

    def preference(self, name: str) -> Any:
        for (value,) in self._run("SELECT value FROM preferences WHERE name = ?", [name]):
            with suppress(ValueError):
                return json.loads(value)
        return None

    def prefer(self, name: str, value: object) -> None:
        self._run("REPLACE INTO preferences VALUES (?, ?)", [name, json.dumps(value)])

    def _write_moves(self, id: int, record: Record, first: int) -> None:
        self._run("DELETE FROM moves WHERE game = ? AND ply >= ?", [id, first])
        for ply, move in enumerate(record.moves[first:], first):
            self._run("INSERT INTO moves VALUES (?, ?, ?)", [id, ply, move])


def _columns(record: Record, outcome: Outcome | None) -> dict[str, Any]:
    opponents = dict.fromkeys(seat.opponent for seat in record.seats if seat.opponent)
    return {
        "header": record_to_json(evolve(record, moves=())),
        "game": record.game,
        "level": record.level or "+".join(opponents) or ("hot-seat" if len(record.seats) > 1 else ""),
        "standing": standing_of(record, outcome),
        "plies": len(record.moves),
        "assisted": record.assisted,
        "imported": record.imported,
        "updated": time.time(),
    }
