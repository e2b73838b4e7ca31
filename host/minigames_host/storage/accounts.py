"""A server's players: the keys that each logs in with, their names, bans, and who is connected."""

import time
from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from ..errors import HostError, shorten
from .changes import LOBBY
from .database import Database
from .lookalikes import passes_for_rating, skeletons
from .players import LONGEST_NAME, checked_name, name_key

UNNAMED = "player"
"""What a newcomer who brings no usable name is called, with a number if need be."""
RESERVED_NAMES = {
    *("You", "Anyone", "Nobody", "Human", "Computer", "The computer", "Server", "Coach", "Spectators"),
    *("Match me", "A traveller", "Operator", "The operator", "Announcement", "Bye"),
}
"""The interface uses these words where a name could stand. `reserve_names` adds those that plugins bring."""


def reserve_names(names: Iterable[str]) -> None:
    """From now on, in this process and those that it forks, no player can take a name like one of these."""
    RESERVED_NAMES.update(names)


class Account(NamedTuple):
    id: int
    name: str
    fingerprint: str
    """Of their first key. Empty if they have none."""
    banned: bool
    last_login: float | None
    """None for a player who has been invited, and has yet to come."""
    connected: bool


class Login(NamedTuple):
    """Who has come through one of a server's doors, and proved that they hold a key."""

    fingerprint: str
    name: str = ""
    """What to call them if they are new."""
    code: str = ""
    """The invite code that they came with."""
    is_admitted: bool = True
    """False if nothing but the code lets them in."""
    is_listed: bool = False
    """Whether the door has a list of keys that names this one."""


class Key(NamedTuple):
    """What a player logs in with. A door makes the fingerprint from whatever proof it takes."""

    fingerprint: str
    player: int
    sponsor: str | None
    """The key on whose terms this one is let in: its own, or the one from which its player added it. None if it came
    by the operator's invite code, and needs no other permission."""


_ACCOUNTS = (
    "SELECT players.id, name, coalesce((SELECT fingerprint FROM keys WHERE player = players.id ORDER BY rowid), ''), "
    "banned, last_login, players.id IN (SELECT player FROM sessions) "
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
        find = (
            f"{_ACCOUNTS} WHERE name_key = ? OR players.id = (SELECT player FROM keys WHERE fingerprint = ?)"
        )
        for row in self._database.read(find, [name_key(name), shorten(name)]):
            return Account(*row)
        raise HostError(f"no player is called '{shorten(name)}'")

    def log_in(self, fingerprint: str, user_name: str) -> Account:
        """The player with this key. A new one is named after `user_name`, with a number if that is taken."""
        with self._database.transaction():
            if key := self.key(fingerprint):
                player = key.player
            else:
                player = self._add(self._free_name(user_name))
                self.add_key(player, fingerprint, fingerprint)
            self._database.write("UPDATE accounts SET last_login = ? WHERE player = ?", [time.time(), player])
            return self.get(player)

    def add(self, name: str) -> int:
        """A player with no key yet, who can already be invited to games."""
        with self._database.transaction():
            player = self.add_unnamed()
            self.rename(player, name)
        return player

    def add_unnamed(self) -> int:
        return self._add(self._free_name(""))

    def key(self, fingerprint: str) -> Key | None:
        rows = self._database.read("SELECT * FROM keys WHERE fingerprint = ?", [fingerprint])
        return Key(*rows[0]) if rows else None

    def list_keys(self, player: int | None = None) -> list[Key]:
        """One player's, or everyone's."""
        find = "SELECT * FROM keys WHERE player = coalesce(?, player) ORDER BY rowid"
        return [Key(*row) for row in self._database.read(find, [player])]

    def add_key(self, player: int, fingerprint: str, sponsor: str | None) -> None:
        self._database.write("REPLACE INTO keys VALUES (?, ?, ?)", [fingerprint, player, sponsor])

    def remove_key(self, fingerprint: str) -> None:
        """Any code that was made with it goes too."""
        self._database.write("DELETE FROM keys WHERE fingerprint = ?", [fingerprint])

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
        self._database.write(  # their directors must read them again
            "UPDATE tournaments SET revision = revision + 1 "
            "WHERE id IN (SELECT tournament FROM entrants WHERE player = ?)",
            [id],
        )

    def banned_and_connected(self) -> set[int]:
        rows = self._database.read("SELECT player FROM sessions JOIN accounts USING (player) WHERE banned")
        return {player for (player,) in rows}

    def _add(self, name: str) -> int:
        add = "INSERT INTO players (name, name_key) VALUES (?, ?)"
        player = self._database.write(add, [name, name_key(name)]).lastrowid
        assert player
        self._database.write("INSERT INTO accounts (player) VALUES (?)", [player])
        return player

    def _free_name(self, wanted: str) -> str:
        stem = " ".join("".join(filter(str.isprintable, wanted)).split())[:LONGEST_NAME].strip()
        stem = stem if name_key(stem) and not passes_for_rating(stem) else UNNAMED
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
