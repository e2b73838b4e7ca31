"""The daemon's routes."""

import asyncio
import json
import logging
import time
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from attrs import asdict
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ...formats.document import Document
from ...formats.reading import MAX_SIZE
from ...rules.points import STONES
from .pool import Busy, Pool, WorkerFailed

log = logging.getLogger(__name__)

BODY_SECONDS = 10
MAX_DISCARDED = 32 * MAX_SIZE
ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
PREFLIGHT = {
    **ANY_ORIGIN,
    "Access-Control-Allow-Methods": "GET, POST, OPTIONS",
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Max-Age": "86400",
}


class Service:
    def __init__(self, pool: Pool, *, max_seconds: float, report_scoring: bool) -> None:
        self.pool = pool
        self._max_seconds = max_seconds
        self._report_scoring = report_scoring
        self._version = version("minigames")
        self._started = time.monotonic()
        self.app = Starlette(
            routes=[
                Route("/health", self._health),
                Route("/ready", self._ready),
                Route("/gomoku/play", self._play, methods=["POST"]),
            ],
            exception_handlers={HTTPException: _refusal, Busy: _refusal, Exception: _refusal},
        )
        self.app.router.redirect_slashes = False

    async def _health(self, request: Request) -> Response:
        uptime = format_uptime(int(time.monotonic() - self._started))
        return _reply({"status": "ok", "version": self._version, "uptime": uptime})

    async def _ready(self, request: Request) -> Response:
        return _reply({"status": "busy"}, 503) if self.pool.busy else _reply({"status": "ready"})

    async def _play(self, request: Request) -> Response:
        body = await _body(request)
        self.pool.require_room()  # before parsing, so that an overload is cheap to refuse
        try:
            game = Document.parse(body)
        except ValueError as error:
            raise HTTPException(400, str(error)) from None
        notice = {"notice": game.notice} if game.notice else {}
        if game.winner != "none":
            # A client that has just made five itself learns of it from the renewed `winner`.
            return _reply(
                notice | (json.loads(body) if game.header.winner == game.winner else game.to_json())
            )
        side = STONES[game.board.to_move]
        if game.players[game.board.to_move].player != "AI":
            raise HTTPException(400, f'{side} is to move, but {side}.player is "human"')
        answer = await self._search(game, request)
        figures = answer["figures"] | (answer["report"] if self._report_scoring else {})
        log.debug("Move %d: %s plays %s, %s", len(game.moves) + 1, side, answer["move"], answer["figures"])
        return _reply(notice | game.play(answer["move"], figures).to_json())

    async def _search(self, game: Document, request: Request) -> Any:
        job = {
            "options": asdict(game.header.options),
            "points": game.board.points,
            "to_move": game.board.to_move,
            "depth": game.players[game.board.to_move].depth,
            "radius": game.header.radius,
            "seconds": min(game.timeout or self._max_seconds, self._max_seconds),
        }
        try:
            answer = await self.pool.search(job, request.is_disconnected)
        except WorkerFailed as error:
            raise HTTPException(500, str(error)) from None
        if "traceback" in answer:
            log.error("The search failed on %s\n%s", job, answer["traceback"])
            raise HTTPException(500, "the search failed")
        return answer


async def _body(request: Request) -> bytes:
    """An oversized body is read and dropped, within reason: a client that is cut off never sees the 413."""
    too_large = HTTPException(413, f"the body is over {MAX_SIZE} bytes (1 MB)")
    declared = int(request.headers.get("content-length", 0))
    if declared > (MAX_SIZE if "expect" in request.headers else MAX_DISCARDED):
        raise too_large
    chunks, size = [], 0
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                size += len(chunk)
                if size <= MAX_SIZE:
                    chunks.append(chunk)
                elif size > MAX_DISCARDED:
                    break
    except (TimeoutError, ClientDisconnect):
        if max(size, declared) <= MAX_SIZE:
            raise HTTPException(408, "the body did not arrive", {"Connection": "close"}) from None
    if max(size, declared) > MAX_SIZE:
        raise too_large
    if not size:
        raise HTTPException(400, "the body is empty: send a game as JSON")
    return b"".join(chunks)


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, Busy):
        return _reply({"error": str(error)}, 503, {"Retry-After": "1"})
    if not isinstance(error, HTTPException):
        return _reply({"error": "internal error"}, 500)
    if request.method == "OPTIONS":
        return Response(status_code=204, headers=PREFLIGHT)
    if error.status_code == 400:
        log.warning("Refused: %s", error.detail)
    return _reply({"error": error.detail}, error.status_code, error.headers)


def _reply(data: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    # Escaped to ASCII, since a field that passes through may hold a lone surrogate.
    return Response(json.dumps(data), status, {**ANY_ORIGIN, **(headers or {})}, "application/json")


def format_uptime(seconds: int) -> str:
    """As the C daemon writes it: `2h 0m 5s`."""
    parts = [
        (seconds // 86400, "d"),
        (seconds // 3600 % 24, "h"),
        (seconds // 60 % 60, "m"),
        (seconds % 60, "s"),
    ]
    while len(parts) > 1 and not parts[0][0]:
        del parts[0]
    return " ".join(f"{count}{unit}" for count, unit in parts)
