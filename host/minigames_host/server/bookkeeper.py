"""The server's own use of the store. It is done on one thread, so that no wait for a lock holds up the relay."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from ..config.paths import store_path
from ..errors import HostError
from ..storage.accounts import Account, Accounts
from ..storage.changes import Changes
from ..storage.database import Database
from ..storage.invitations import Invitations
from ..storage.shared_games import SharedGames
from .broker import Broker

T = TypeVar("T")

BANNED = "You are banned from this server."


class _ToBroker(Changes):
    def __init__(self, broker: Broker) -> None:
        self._broker, self._loop = broker, asyncio.get_running_loop()

    def publish(self, topic: str) -> None:
        self._loop.call_soon_threadsafe(self._broker.publish, topic)


class Bookkeeper:
    _database: Database

    def __init__(self, broker: Broker) -> None:
        self._changes = _ToBroker(broker)
        self._thread = ThreadPoolExecutor(1)

    async def open(self) -> None:
        """Open the store, and clean up what the last server left when it stopped or died."""
        await self._run(self._open)

    async def close(self) -> None:
        await self._run(self._close)
        self._thread.shutdown()

    async def begin_session(self, fingerprint: str, user_name: str) -> tuple[Account, int]:
        """Raises HostError for a player who is banned."""
        return await self._run(partial(self._begin_session, fingerprint, user_name))

    async def end_session(self, session: int) -> None:
        await self._run(partial(self._end_session, session))

    async def heartbeat(self) -> set[int]:
        """Note that the server is up, and return the players who have been banned while they were connected."""
        return await self._run(self._heartbeat)

    async def _run(self, chore: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, chore)

    def _open(self) -> None:
        self._database = Database(store_path(), self._changes)
        try:
            self._clear_up()
        except HostError:
            self._database.close()
            raise

    def _close(self) -> None:
        try:
            self._heartbeat()
            self._clear_up()
        finally:
            self._database.close()

    def _clear_up(self) -> None:
        with self._database.transaction():
            SharedGames(self._database).stop_clocks()
            for session in Accounts(self._database).sessions():
                self._end_session(session)

    def _begin_session(self, fingerprint: str, user_name: str) -> tuple[Account, int]:
        accounts = Accounts(self._database)
        with self._database.transaction():
            account = accounts.log_in(fingerprint, user_name)
            if account.banned:
                raise HostError(BANNED)
            return account, accounts.begin_session(account.id)

    def _end_session(self, session: int) -> None:
        with self._database.transaction():
            if gone := Accounts(self._database).end_session(session):
                Invitations(self._database).vacate_all(gone, only_urgent=True)

    def _heartbeat(self) -> set[int]:
        SharedGames(self._database).note_heartbeat(time.time())
        return Accounts(self._database).banned_and_connected()
