"""How the operator's commands, which have no link to the server, tell its sessions of a change."""

from contextlib import suppress

from .changes import TROUBLE, Changes
from .database import Database, StoreError


class Unannounced(Changes):
    """Leaves each topic in the store, where the server finds it at its next heartbeat."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def publish(self, topic: str) -> None:
        if topic != TROUBLE:
            with suppress(StoreError):  # the change itself is stored
                self._database.write("REPLACE INTO unannounced VALUES (?)", [topic])

    def pass_on(self) -> None:
        """The server calls this in a transaction."""
        if topics := [topic for (topic,) in self._database.read("SELECT topic FROM unannounced")]:
            self._database.write("DELETE FROM unannounced")
            self._database.announce(*topics)
