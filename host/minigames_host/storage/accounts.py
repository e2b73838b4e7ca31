"""A server's players: the key that each logs in with, their names, bans, and who is connected."""

import time
from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from ..errors import HostError, shorten
from .changes import LOBBY
from .database import Database
from .lookalikes import passes_for_rating, skeletons
from .players import LONGEST_NAME, checked_name, name_key

RESERVED_NAMES = {
    *("You", "Anyone", "Nobody", "Human", "Computer", "The computer", "Server", "Coach", "Spectators"),
    *("Match me", "A traveller"),
}
"""The interface uses these words where a name could stand. `reserve_names` adds those that plugins bring."""


def reserve_names(names: Iterable[str]) -> None:
    """From now on, in this process and those that it forks, no player can take a name like one of these."""
    RESERVED_NAMES.update(names)


class Account(NamedTuple):
    id: int
    name: str
    fingerprint: str
    banned: bool
    last_login: float
    connected: bool


_ACCOUNTS = (
    "SELECT players.id, name, fingerprint, banned, last_login, players.id IN (SELECT player FROM sessions) "
    "FROM accounts JOIN players ON players.id = accounts.player"
)


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, *, connected: bool = False) -> list[Account]:
        only = "WHERE accounts.player IN (SELECT player FROM sessions)" if connected else ""
        return [Account(*row) for row in self._database.read(f"{_ACCOUNTS} {only} ORDER BY name_key")]

    def get(self, id: int) -> Account:
        [row] = self._database.read(f"{_ACCOUNTS} WHERE players.id = ?", [id])
        return Account(*row)

    def named(self, name: str) -> Account:
        """The player of this name, whatever its case and spacing, or with this key's fingerprint."""
        find = f"{_ACCOUNTS} WHERE name_key = ? OR fingerprint = ?"
        for row in self._database.read(find, [name_key(name), shorten(name)]):
            return Account(*row)
        raise HostError(f"no player is called '{shorten(name)}'")

    def log_in(self, fingerprint: str, user_name: str) -> Account:
        """The player with this key. A new one is named after `user_name`, with a number if that is taken."""
        database = self._database
        with database.transaction():
            if not database.write(
                "UPDATE accounts SET last_login = ? WHERE fingerprint = ?", [time.time(), fingerprint]
            ).rowcount:
                name = self._free_name(user_name)
                player = database.write(
                    "INSERT INTO players (name, name_key) VALUES (?, ?)", [name, name_key(name)]
                ).lastrowid
                database.write("INSERT INTO accounts VALUES (?, ?, 0, ?)", [player, fingerprint, time.time()])
            [row] = database.read(f"{_ACCOUNTS} WHERE fingerprint = ?", [fingerprint])
        return Account(*row)

    def rename(self, id: int, name: str) -> str:
        """Returns the name as it is stored."""
        name = checked_name(name)
        with self._database.transaction():
            if passes_for_rating(name):
                raise HostError(f"'{name}' cannot be a name: it looks like a rating")
            if not self._is_free(name, self._taken(by_other_than=id)):
                raise HostError(f"the name '{name}' is taken, or is too like one that is")
            self._database.write(
                "UPDATE players SET name = ?, name_key = ? WHERE id = ?", [name, name_key(name), id]
            )
            self._database.announce(LOBBY)
        return name

    def set_banned(self, id: int, banned: bool) -> None:
        self._database.write("UPDATE accounts SET banned = ? WHERE player = ?", [banned, id])

    def banned_and_connected(self) -> set[int]:
        rows = self._database.read("SELECT player FROM sessions JOIN accounts USING (player) WHERE banned")
        return {player for (player,) in rows}

    def _free_name(self, wanted: str) -> str:
        stem = " ".join("".join(filter(str.isprintable, wanted)).split())[:LONGEST_NAME].strip()
        stem = stem if name_key(stem) and not passes_for_rating(stem) else "player"
        numbered = (f"{stem[: LONGEST_NAME - len(str(number))]}{number}" for number in count(2))
        taken = self._taken()
        return next(name for name in chain([stem], numbered) if self._is_free(name, taken))

    def _taken(self, by_other_than: int = 0) -> set[str]:
        """The keys and skeletons of the names in use. Skeletons are not stored, because Unicode's table changes."""
        rows = self._database.read("SELECT name FROM players WHERE id != ?", [by_other_than])
        names = [*RESERVED_NAMES, *(name for (name,) in rows)]
        return {form for name in names for form in (name_key(name), *skeletons(name))}

    @staticmethod
    def _is_free(name: str, taken: set[str]) -> bool:
        return taken.isdisjoint({name_key(name), *skeletons(name)}) and not passes_for_rating(name)
