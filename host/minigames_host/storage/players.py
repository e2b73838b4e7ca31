"""A player's own rows: their profile, statistics and preferences."""

import json
from contextlib import suppress
from typing import Any, NamedTuple, Self
from unicodedata import normalize

from minigames import Profile
from minigames.game import GIVES_WAY_MARK

from ..errors import HostError, shorten
from .database import Database
from .facts import Facts
from .results import Results

LONGEST_NAME = 24
BLANK_LETTERS = "\N{HANGUL CHOSEONG FILLER}\N{HANGUL JUNGSEONG FILLER}"
"""Unicode counts these as letters, but they look like spaces."""
CAMPAIGN_LEVEL = "campaign"
"""What lists and statistics give as the level of any game of a campaign."""


class HeadToHead(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0
    placed: int = 0
    """Games of three or more sides in which the player was neither first nor last."""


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
    """A name without its case and spacing, so that names which look alike have the same key."""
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
        self.results = Results(database, id)
        self.facts = Facts(database, id)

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

    @classmethod
    def for_server(cls, database: Database) -> Self:
        """The owner of the games that a server begins itself. No name has a key with a space in it."""
        database.write("INSERT OR IGNORE INTO players (name, name_key) VALUES ('', 'the server')")
        [(id,)] = database.read("SELECT id FROM players WHERE name_key = 'the server'")
        return cls(database, id)

    def name(self) -> str:
        """Empty for the default player."""
        return "".join(
            name for (name,) in self._database.read("SELECT name FROM players WHERE id = ?", [self.id])
        )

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
            "WHERE player = ? AND standing NOT IN ('finished', 'resigned') GROUP BY game, level",
            [self.id],
        )
        return [Tally(*row) for row in rows]

    def head_to_head(self, game: str, rival: str) -> HeadToHead:
        rows = self._database.read(
            "SELECT standing, count(*) FROM results WHERE player = ? AND game = ? AND rival = ? GROUP BY standing",
            [self.id, game, rival],
        )
        return HeadToHead(*(dict(rows).get(standing, 0) for standing in HeadToHead._fields))

    def score_against(self, other: int) -> dict[str, HeadToHead]:
        """For each kind of game, how often this player finished above, level with and below another person."""
        rank = "coalesce({0}.place, CASE {0}.standing WHEN 'won' THEN 1 WHEN 'drawn' THEN 2 ELSE 3 END)"
        own, theirs = rank.format("own"), rank.format("theirs")
        rows = self._database.read(
            f"SELECT own.game, sum({own} < {theirs}), sum({own} = {theirs}), sum({own} > {theirs}) "
            "FROM shared_games CROSS JOIN results own ON own.game_id = shared_games.game AND own.player = ? "
            "CROSS JOIN results theirs ON theirs.game_id = own.game_id AND theirs.player = ? "
            # Partners win and lose together, which is no result between them.
            "WHERE own.standing != theirs.standing OR own.standing IN ('drawn', 'placed') GROUP BY own.game",
            [self.id, other],
        )
        return {game: HeadToHead(*counts) for game, *counts in rows}

    def campaign_margins(self, game: str) -> dict[str, int | None]:
        """For each level that has been won, the widest margin without help. None if every win had help."""
        return dict(
            self._database.read(
                "SELECT challenge, max(CASE WHEN NOT assisted THEN margin END) FROM results WHERE player = ? "
                "AND game = ? AND level = ? AND challenge IS NOT NULL AND standing = 'won' GROUP BY challenge",
                [self.id, game, CAMPAIGN_LEVEL],
            )
        )

    def has_played(self, game: str) -> bool:
        """Whether they have finished a game of this kind, or have one in progress."""
        [(found,)] = self._database.read(
            "SELECT EXISTS (SELECT 1 FROM tallies WHERE player = :id AND game = :game) OR EXISTS (SELECT 1 FROM games "
            "WHERE finished = 0 AND shelved = 0 AND owner = :id AND game = rtrim(:game, :mark) AND plies > 1)",
            {"id": self.id, "game": game, "mark": GIVES_WAY_MARK},
        )
        return bool(found)

    def preference(self, name: str) -> Any:
        find = "SELECT value FROM preferences WHERE player = ? AND name = ?"
        for (value,) in self._database.read(find, [self.id, name]):
            with suppress(ValueError):
                return json.loads(value)
        return None

    def set_preference(self, name: str, value: object) -> None:
        self._database.write("REPLACE INTO preferences VALUES (?, ?, ?)", [self.id, name, json.dumps(value)])
