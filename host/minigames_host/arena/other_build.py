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
    """A failure ends the tournament. As a lost game, it would pass for a weakness of that build."""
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
    """It is kept for the life of this process, and ends by itself when its input does."""
    try:
        return subprocess.Popen(
            [*command, "query"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
    except OSError as error:
        raise HostError(f"cannot run {shlex.join(command)}: {error.strerror}") from None
