"""Bringing the index up to date for a command, with a progress bar."""

from typing import TYPE_CHECKING, Any

from minigames import plural

from ..library.indexing import Indexer
from ..plugins.registry import Registry
from ..storage.database import StoreError
from ..storage.store import Store, store_of
from .output import warn

if TYPE_CHECKING:
    from tqdm import tqdm

PROGRESS_DELAY = 0.3


def progress_bar(*, disable: bool | None = None, **options: Any) -> "tqdm[Any]":
    """A bar on standard error, if that is a terminal and the work takes a while."""
    from tqdm import tqdm  # it is slow to import

    return tqdm(leave=False, disable=disable, delay=PROGRESS_DELAY, **options)


def index_all(registry: Registry, store: Store) -> None:
    """An answer from a part of the index would be wrong, so the command waits for the rest."""
    if store.games.is_servers:
        players = store.database.read("SELECT DISTINCT player FROM unindexed JOIN shared_games USING (game)")
        for (player,) in players:
            index_all(registry, store_of(store.database, player))
        return
    indexer = Indexer(registry, store)
    indexer.try_to_catch_up()
    if not (waiting := indexer.waiting):
        return
    try:
        with progress_bar(desc="Indexing", total=waiting, unit="game") as bar:
            indexer.catch_up(progress=bar.update)
    except StoreError as error:
        warn(f"Warning: {error}")
    except KeyboardInterrupt as interrupt:
        interrupt.add_note("The indexing will go on where it stopped.")
        raise
    if waiting := indexer.waiting:
        warn(f"Warning: {plural(waiting, 'game')} could not be indexed, and may be missing from the answer.")
