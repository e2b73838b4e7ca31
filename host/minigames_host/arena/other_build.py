"""Moves from another installation of minigames, through its `query` command, which every release has."""

import json
import shlex
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from minigames import Decision

from ..errors import HostError, shorten
from ..worker.searches import SearchResult


def ask_other_build(command: tuple[str, ...], request: Mapping[str, Any]) -> SearchResult:
    """Ask the other build for a move. A failure ends the tournament, since a lost game would look like a weak move."""
    process, name = _start(command), shlex.join(command)
    assert process.stdin and process.stdout
    with suppress(OSError):  # a dead process shows as the end of its output
        print(json.dumps(request), file=process.stdin, flush=True)
    try:
        reply = json.loads(process.stdout.readline())
        if "error" in reply:
            raise HostError(f"{name} refused to move: {shorten(reply['error'])}")
        return SearchResult(Decision(move=str(reply["move"])), float(reply["seconds"]))
    except (ValueError, TypeError, KeyError):
        raise HostError(f"{name} does not answer as `minigames query` does") from None


@cache
def _start(command: tuple[str, ...]) -> "subprocess.Popen[str]":
    """Start the other build. It runs for as long as this process does, and ends when its input is closed."""
    try:
        return subprocess.Popen(
            [*command, "query"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
    except OSError as error:
        raise HostError(f"cannot run {shlex.join(command)}: {error.strerror}") from None
