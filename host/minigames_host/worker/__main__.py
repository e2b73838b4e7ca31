"""The worker process. It reads a JSON question a line (null cancels) and writes [kind, content] lines."""

import faulthandler
import io
import json
import os
import signal
import sys
import threading
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TextIO

from attrs import evolve

from minigames import Chance, OpponentError
from minigames._contract import check_decision, turn_for
from minigames._data import unstructure

from ..match import Match
from ..plugin import failure
from ..registry import Registry
from ..settings import load_settings
from .client import GRACE


class Thinker:
    def __init__(self, registry: Registry, replies: TextIO) -> None:
        self.registry = registry
        self.replies = replies
        self.match: Match | None = None

    def reply(self, kind: str, content: object = None) -> None:
        print(json.dumps([kind, content]), file=self.replies, flush=True)

    def serve(self, question: dict[str, Any], cancel: threading.Event) -> None:
        printed = io.StringIO()
        end: tuple[str, object] = ("done", None)
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                self._think(question, cancel)
        except OpponentError as error:
            end = ("declined", str(error))
        except BaseException as error:
            end = ("failed", (failure(error), traceback.format_exc()))
        faulthandler.cancel_dump_traceback_later()
        if text := printed.getvalue().strip():
            self.reply("printed", text[:2000])
        self.reply(*end)

    def _think(self, question: dict[str, Any], cancel: threading.Event) -> None:
        match = self._catch_up(question)
        opponent, _ = self.registry.opponent(match.entry, question["opponent"])
        ply = len(match.moves)
        # This watchdog needs no GIL, so it ends a stuck search even after the host has been killed.
        faulthandler.dump_traceback_later(question["seconds"] + 2 * GRACE, exit=True, file=2)
        self.reply("began")
        turn = turn_for(match.game, match.rules, match.position, match.moves, opponent, question["seconds"])
        turn = evolve(turn, seed=Chance(match.header.seed, ply).below(1 << 31), cancelled=cancel.is_set)
        for decision in opponent.think(turn):
            check_decision(decision, match.position.legal)
            self.reply("decision", unstructure(decision))
            if cancel.is_set() or turn.remaining() < -GRACE / 2:
                break

    def _catch_up(self, question: dict[str, Any]) -> Match:
        """The game asked about, replayed from where it parts from the last one."""
        match, moves = self.match, question["moves"]
        setting = (question["game"], question["options"], question["seed"])
        if match is None or (match.game.id, match.header.options, match.header.seed) != setting:
            match = self.match = Match.new(self.registry.entry(setting[0]), *setting[1:])
        shared = match.shared(moves)
        match.rewind(shared)
        match.replay(moves[shared:])
        return match


def _listen(requests: TextIO, questions: SimpleQueue[tuple[dict[str, Any], threading.Event]]) -> None:
    cancel = threading.Event()
    try:
        for line in requests:
            cancel.set()
            if question := json.loads(line):
                cancel = threading.Event()
                questions.put((question, cancel))
    finally:
        # The host has gone. Take along any engines that were started from here.
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


def main() -> None:
    # The pipes move aside, so that nothing a plugin reads or prints can touch them.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    questions: SimpleQueue[tuple[dict[str, Any], threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, questions), daemon=True).start()
    thinker = Thinker(Registry(load_settings(), [Path(name) for name in sys.argv[1:]]), replies)
    while True:
        thinker.serve(*questions.get())


if __name__ == "__main__":
    main()
