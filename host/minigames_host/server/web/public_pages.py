"""The pages that anyone may read, if the operator allows it: a tournament's standings, and a finished game."""

import asyncio
import json
import os
import tempfile
from typing import Any

from aiohttp import web

from ..services import Services
from ..wire import Job, SessionStart
from .pages import render

FRESH_SECONDS = 3
"""All who ask for a page within this time get the same one."""
MOST_MAKERS, MOST_PAGES = 2, 50
"""How many pages are made at once, and how many are kept or wait to be made."""
MAKING_SECONDS = 20
NO_PAGE = "There is no such page. A game has one only when it is over, and if anyone could watch it."


class PublicPages:
    def __init__(self, services: Services) -> None:
        self._services, self._loop = services, asyncio.get_running_loop()
        self._pages: dict[Job, asyncio.Future[Any]] = {}
        self._makers = asyncio.Semaphore(MOST_MAKERS)

    async def page(self, request: web.Request) -> web.Response:
        kind, id = request.match_info["kind"], int(request.match_info["id"])
        job = Job("game page" if kind == "game" else "tournament page", id)
        if job not in self._pages:
            if len(self._pages) >= MOST_PAGES:
                raise web.HTTPServiceUnavailable(text="Too many pages are being read. Try again in a moment.")
            self._pages[job] = asyncio.create_task(self._contents(job))
        if (contents := await asyncio.shield(self._pages[job])) is None:
            raise web.HTTPNotFound(text=NO_PAGE)
        return render(f"{kind}.html", **contents)

    async def _contents(self, job: Job) -> Any:
        try:
            async with self._makers:
                return await self._make(job)
        finally:
            self._loop.call_later(FRESH_SECONDS, self._pages.pop, job)

    async def _make(self, job: Job) -> Any:
        ending, start = asyncio.Event(), SessionStart(next(self._services.job_ids), job=job)
        self._loop.call_later(MAKING_SECONDS, ending.set)
        with open(os.devnull, "r+b") as nothing, tempfile.TemporaryFile() as output:
            streams = [nothing.fileno(), output.fileno(), nothing.fileno()]
            if await self._services.run_process(start, streams, ending, ending.set) != 0:
                return None
            output.seek(0)
            return json.load(output)
