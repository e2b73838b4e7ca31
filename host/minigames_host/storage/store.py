"""What is kept between runs, as one player sees it."""

from os import PathLike
from pathlib import Path
from typing import Self

from ..config.paths import store_path
from .attempts import Attempts
from .database import Database
from .games import Games
from .mistakes import Mistakes
from .offers import Offers
from .players import Player
from .ratings import Ratings
from .schema import DEFAULT_PLAYER


class Store:
    """One SQLite file, by default the user's own, opened for the named player or else for the default one."""

    def __init__(self, path: str | PathLike[str] | None = None, player: str | None = None) -> None:
        database = Database(store_path() if path is None else Path(path))
        try:
            self._attach(database, DEFAULT_PLAYER if player is None else Player.named(database, player).id)
        except BaseException:
            database.close()
            raise

    @classmethod
    def _of(cls, database: Database, player: int, server: bool) -> Self:
        store = cls.__new__(cls)
        store._attach(database, player, server)
        return store

    def _attach(self, database: Database, player: int, server: bool = False) -> None:
        self.database = database
        self.player = Player(database, player)
        self.games = Games(database, player, server=server)
        self.offers = Offers(database, player)
        self.ratings = Ratings(database, player)
        self.attempts = Attempts(database, player)
        self.mistakes = Mistakes(database, player)
        self.transaction = database.transaction

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()


def store_of(database: Database, player: int, *, server: bool = False) -> Store:
    """A database that is already open, as one of its players sees it.

    With `server`, its games are all of the shared ones, in place of the player's own.
    """
    return Store._of(database, player, server)
