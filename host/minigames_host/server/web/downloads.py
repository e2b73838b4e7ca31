"""A player's own games, as files. `history` lists them and `export` writes them, just as over SSH."""

import json
from urllib.parse import quote

from aiohttp import web

from ...library.formats import GameFormat, formats_of
from ...plugins.registry import Registry
from ...ui.text.history import title_of
from ..connection import Connections
from .command_output import output_of
from .gate import Gate
from .pages import render
from .visitors import Visitors

MOST_LISTED = 200
DOWNLOAD_SECONDS = 600


class Downloads:
    def __init__(self, connections: Connections, visitors: Visitors, gate: Gate, registry: Registry) -> None:
        self._connections, self._visitors, self._gate, self._registry = connections, visitors, gate, registry
        self._formats = {one.full_name: one for one in formats_of(registry.games.values(), writing=True)}

    async def listing(self, request: web.Request) -> web.Response:
        visitor = self._visitors.require(request)
        with await output_of(
            self._connections, visitor, "history", "--json", f"--last={MOST_LISTED}"
        ) as output:
            games = json.load(output)
        kinds = {game["game"]: title_of(self._registry, game["game"]) for game in games}
        formats: dict[str, list[GameFormat]] = {
            kind: [one for one in self._formats.values() if one.installed.game.id == kind] for kind in kinds
        }
        return render("games.html", games=games, kinds=kinds, formats=formats, most=MOST_LISTED)

    async def file(self, request: web.Request) -> web.Response:
        visitor, which = self._visitors.require(request), request.match_info["which"]
        words, suffix = (["--all"], ".jsonl") if which == "all" else ([which], ".json")
        if name := request.query.get("format"):
            if name not in self._formats:
                raise web.HTTPNotFound(text="There is no such format.")
            words, suffix = [*words, f"--format={name}"], self._formats[name].format.suffix
        self._gate.allow(request, DOWNLOAD_SECONDS)
        output = await output_of(self._connections, visitor, "export", *words)
        filename = ("games" if which == "all" else f"game-{which}") + suffix
        disposition = f'attachment; filename="{quote(filename, safe="")}"'
        return web.Response(
            body=output, content_type="application/octet-stream", headers={"Content-Disposition": disposition}
        )
