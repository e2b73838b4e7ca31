"""The code that runs in the process that is forked for one job."""

import threading
import time

from ..play.referee import Referee
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry
from ..storage.database import Database
from ..storage.players import Player
from ..storage.shared_games import SharedGames
from ..storage.store import store_of
from ..tournaments.director import SLOW_INTERVAL, Director
from ..worker.searches import SearchService
from .wire import Job


def run_job(registry: Registry, database: Database, searches: SearchService, job: Job) -> None:
    store = store_of(database, Player.for_server(database).id, server=True)
    if job.kind == "tournament":
        Director(registry, store, searches, job.id).run()
        return
    woken = threading.Event()
    referee = Referee(SavedGame.open(registry, store, job.id), searches, woken.set)
    while job.id in SharedGames(database).needing_referee(time.time()):
        referee.poll()
        woken.wait(SLOW_INTERVAL)
        woken.clear()
