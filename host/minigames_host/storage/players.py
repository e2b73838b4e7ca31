"""A player's own rows: their profile, statistics and preferences."""

import json
from contextlib import suppress
from typing import Any, NamedTuple, Self
from unicodedata import normalize

from minigames import Profile

from ..errors import HostError, shorten
from .database import Database

LONGEST_NAME = 24
BLANK_LETTERS = "\N{HANGUL CHOSEONG FILLER}\N{HANGUL JUNGSEONG FILLER}"
"""Unicode counts these as letters, but they look like spaces."""


class Tally(NamedTuple):
    """One player's results at one level of one game."""

    game: str
    level: str
    won: int
    drawn: int
    lost: int
    assisted: int
    """How many of the wins had help."""


def name_key(name: str) -> str:
    """What two names have in common if one could pass for the other by case or spacing."""
    letters = filter(str.isalnum, normalize("NFKC", name).casefold())
    return "".join(letter for letter in letters if letter not in BLANK_LETTERS)


def checked_name(name: str) -> str:
    """The name with its spaces tidied. Raises HostError if it cannot be one."""
    name = " ".join(name.split())
    if not (name_key(name) and name.isprintable() and len(name) <= LONGEST_NAME):
        raise HostError(
            f"'{shorten(name)}' cannot be a name: it needs a letter or a digit, "
            f"and at most {LONGEST_NAME} printable characters"
        )
    return name


class Player:
    def __init__(self, database: Database, id: int) -> None:
        self._database = database
        self.id = id

    @classmethod
    def named(cls, database: Database, name: str) -> Self:
        """The player of this name, who is added if they are new."""
        name = checked_name(name)
        find = "SELECT id FROM players WHERE name_key = ?"
        if not database.read(find, [name_key(name)]):
            database.write(
                "INSERT OR IGNORE INTO players (name, name_key) VALUES (?, ?)", [name, name_key(name)]
            )
        [(id,)] = database.read(find, [name_key(name)])
        return cls(database, id)

    def profile(self) -> Profile:
        wins = self._database.read(
            "SELECT game, sum(games) FROM tallies WHERE player = ? AND standing = 'won' GROUP BY game",
            [self.id],
        )
        return Profile(prestige=self.prestige(), wins=dict(wins))

    def prestige(self) -> int:
        [(prestige,)] = self._database.read(
            "SELECT (SELECT coalesce(sum(granted), 0) FROM players WHERE id = :id)"
            " + (SELECT coalesce(sum(reward), 0) FROM tallies WHERE player = :id)",
            {"id": self.id},
        )
        return int(prestige)

    def grant(self, prestige: int) -> None:
        """Add prestige that no result paid, or take some away. The total never falls below zero."""
        with self._database.transaction():
            change = max(prestige, -self.prestige())
            self._database.write("UPDATE players SET granted = granted + ? WHERE id = ?", [change, self.id])

    def tallies(self) -> list[Tally]:
        rows = self._database.read(
            "SELECT game, level, sum(games * (standing = 'won')), sum(games * (standing = 'drawn')), "
            "sum(games * (standing = 'lost')), sum(games * (standing = 'won') * assisted) FROM tallies "
            "WHERE player = ? AND standing IN ('won', 'drawn', 'lost') GROUP BY game, level",
            [self.id],
        )
        return [Tally(*row) for row in rows]

    def preference(self, name: str) -> Any:
        find = "SELECT value FROM preferences WHERE player = ? AND name = ?"
        for (value,) in self._database.read(find, [self.id, name]):
            with suppress(ValueError):
                return json.loads(value)
        return None

    def set_preference(self, name: str, value: object) -> None:
        self._database.write("REPLACE INTO preferences VALUES (?, ?, ?)", [self.id, name, json.dumps(value)])
