"""What is kept between runs, as one player sees it."""

from os import PathLike
from pathlib import Path
from typing import Self

from ..config.paths import store_path
from .database import Database
from .games import Games
from .offers import Offers
from .players import Player
from .schema import DEFAULT_PLAYER


class Store:
    """One SQLite file, by default the user's own, opened for the named player or else for the default one."""

    def __init__(self, path: str | PathLike[str] | None = None, player: str | None = None) -> None:
        self.database = database = Database(store_path() if path is None else Path(path))
        try:
            self.player = (
                Player(database, DEFAULT_PLAYER) if player is None else Player.named(database, player)
            )
        except BaseException:
            database.close()
            raise
        self.games = Games(database, self.player.id)
        self.offers = Offers(database, self.player.id)
        self.transaction = database.transaction

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()
