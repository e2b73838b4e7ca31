"""`minigames query`: one JSON reply for each JSON line."""

import json
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import click
from attrs import field, frozen, validators

from minigames import structure
from minigames.data import unstructure

from ..config.text_files import parse_json, read_line
from ..errors import HostError, shorten
from ..play.match import Match
from ..play.new_game import level_named, level_options
from ..play.requests import search_request
from ..plugins.registry import Registry
from ..worker.client import Worker
from . import Host, pass_host
from .output import say

LONGEST_LINE = 4 << 20


@frozen(kw_only=True)
class Request:
    game: str
    preset: str | None = None
    options: Mapping[str, Any] = field(factory=dict)
    seed: int = 0
    moves: tuple[str, ...] = ()
    level: str | None = None
    seconds: float | None = field(
        default=None, validator=validators.optional([validators.ge(0), validators.le(3600)])
    )


@click.command()
@pass_host
def query(host: Host) -> None:
    """Answer JSON lines, for scripts and bots.

    \b
    {"game": "ID", "preset": "ID", "options": {}, "seed": 0, "moves": [], "level": "master", "seconds": 1}

    Only "game" is required. Nothing is stored.
    """
    with Worker(host.registry) as worker:
        for line in _lines():
            try:
                if len(line) > LONGEST_LINE:
                    raise ValueError(f"a request is at most {LONGEST_LINE >> 20} MB long")
                reply = _answer(structure(parse_json(line), Request), host.registry, worker)
            except (HostError, ValueError) as error:
                reply = {"error": shorten(error)}
            for fault in host.registry.unreported_faults():
                if fault != reply.get("error"):
                    say(f"Warning: {fault}", err=True)
            print(json.dumps(reply), flush=True)


def _lines() -> Iterator[str]:
    while line := read_line(sys.stdin, LONGEST_LINE):
        if line.strip():
            yield line.removeprefix("\N{BYTE ORDER MARK}")


def _answer(request: Request, registry: Registry, worker: Worker) -> dict[str, Any]:
    installed = registry.game(request.game)
    options = {**installed.preset_options(request.preset), **request.options}
    installed = installed.under(options)
    if request.level is not None:
        options = {**level_options(installed, level_named(registry, installed, request.level)), **options}
    match = Match.new(installed, options, request.seed)
    match.replay(request.moves)
    with installed.plugin.guard("its rules"):
        position = str(match.observe(-1, match.turn))
    reply = {
        "turn": match.turn,
        "legal": match.position.legal,
        "position": position,
        "outcome": unstructure(match.outcome),
    }
    if match.rules.notices:
        reply["notices"] = match.rules.notices
    if request.level is not None and not match.outcome:
        answer = worker.think(search_request(match, registry, request.level, seconds=request.seconds))
        if answer.fault:
            raise answer.fault
        reply |= unstructure(answer.decision) | {"seconds": round(answer.seconds, 4)}
    return reply
