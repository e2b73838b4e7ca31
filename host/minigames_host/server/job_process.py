"""The code that runs in the process that is forked for one job."""

import json
import os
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
from .web.page_contents import game_page, tournament_page
from .wire import Job

PAGES = {"tournament page": tournament_page, "game page": game_page}
PAGE_NICENESS = 10
"""Anyone can ask for a page, so making one gives way to the players."""


def run_job(registry: Registry, database: Database, searches: SearchService, job: Job) -> None:
    store = store_of(database, Player.for_server(database).id, server=True)
    if job.kind in PAGES:
        os.nice(PAGE_NICENESS)
        print(json.dumps(PAGES[job.kind](registry, store, job.id)))
        return
    if job.kind == "tournament":
        Director(registry, store, searches, job.id).run()
        return
    woken = threading.Event()
    referee = Referee(SavedGame.open(registry, store, job.id), searches, woken.set)
    while job.id in SharedGames(database).needing_referee(time.time()):
        referee.poll()
        woken.wait(SLOW_INTERVAL)
        woken.clear()
