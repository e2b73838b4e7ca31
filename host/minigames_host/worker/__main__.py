"""The worker process. It reads one JSON request a line, where null cancels, and writes [kind, content] lines."""

import faulthandler
import io
import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TextIO

from attrs import evolve

from minigames import Chance, OpponentError
from minigames._contract import Position, check_decision, position_of, turn_for
from minigames._data import unstructure

from ..config.settings import load_settings
from ..plugins.playing_styles import think_in_style
from ..plugins.plugin import describe_failure
from ..plugins.registry import InstalledGame, Registry
from .searches import GRACE, START_TIMEOUT


class Replica:
    """The worker's copy of the game that it was last asked about. Its rules serve every game with those options."""

    def __init__(self, installed: InstalledGame, options: dict[str, Any]) -> None:
        self.identity = (installed.game.id, options)
        self.rules, _ = installed.configure(options)
        self._seed: int | None = None
        self._moves: list[str] = []
        self._states: list[Any] = []

    def position_after(self, seed: int, moves: Sequence[str]) -> Position:
        """Only the moves that differ from the last request's are replayed."""
        if seed != self._seed:
            self._seed, self._moves, self._states = seed, [], [self.rules.start(seed)]
        shared = min(len(self._moves), len(moves))
        shared = next((ply for ply in range(shared) if self._moves[ply] != moves[ply]), shared)
        del self._moves[shared:], self._states[shared + 1 :]
        for move in moves[shared:]:
            self._states.append(self.rules.play(self._states[-1], move))
            self._moves.append(move)
        return position_of(self.rules, self._states[-1])


class Searcher:
    def __init__(self, registry: Registry, replies: TextIO) -> None:
        self.registry = registry
        self.replies = replies
        self.replica: Replica | None = None

    def reply(self, kind: str, content: object = None) -> None:
        print(json.dumps([kind, content]), file=self.replies, flush=True)

    def serve(self, request: dict[str, Any], cancel: threading.Event) -> None:
        printed = io.StringIO()
        end: tuple[str, object] = ("done", None)
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                self._search(request, cancel)
        except OpponentError as error:
            end = ("declined", str(error))
        except BaseException as error:
            end = ("failed", (describe_failure(error, self.registry.files), traceback.format_exc()))
        faulthandler.cancel_dump_traceback_later()
        if text := printed.getvalue().strip():
            self.reply("printed", text[:2000])
        self.reply(*end)

    def _search(self, request: dict[str, Any], cancel: threading.Event) -> None:
        installed = self.registry.game(request["game"]).under(request["options"])
        moves, seed = request["moves"], request["seed"]
        if self.replica is None or self.replica.identity != (request["game"], request["options"]):
            self.replica = Replica(installed, request["options"])
        position = self.replica.position_after(seed, moves)
        if request.get("pass_turn"):
            passed = installed.game.analyst(self.replica.rules).pass_turn(position.state)
            position = position_of(self.replica.rules, passed)
        opponent, _ = self.registry.opponent(installed, request["opponent"])
        unstructure(None)  # this loads cattrs now, before the opponent's clock starts
        turn = turn_for(installed.game, self.replica.rules, position, moves, opponent, request["seconds"])
        turn = evolve(turn, seed=Chance(seed, len(moves)).below(1 << 31), cancelled=cancel.is_set)
        turn = evolve(
            turn,
            lines=request.get("lines", 0),
            among=tuple(request.get("among", ())),
            budget=evolve(turn.budget, nodes=request.get("nodes", turn.budget.nodes)),
            history=() if request.get("pass_turn") else turn.history,
        )
        if opponent.prepare:
            faulthandler.dump_traceback_later(START_TIMEOUT + GRACE, exit=True, file=2)
            opponent.prepare(turn)
        # This watchdog needs no GIL, so it ends a stuck search even after the host has been killed.
        faulthandler.dump_traceback_later(request["seconds"] + 2 * GRACE, exit=True, file=2)
        self.reply("began")
        turn = evolve(turn, started=time.monotonic())
        style = next((style for style in installed.game.styles if style.id == request.get("style")), None)
        for decision in think_in_style(opponent, style, turn) if style else opponent.think(turn):
            check_decision(decision, self.replica.rules, position)
            self.reply("decision", unstructure(decision))
            if cancel.is_set() or turn.remaining() < -GRACE / 2:
                break


def _listen(stream: TextIO, requests: SimpleQueue[tuple[dict[str, Any], threading.Event]]) -> None:
    cancel = threading.Event()
    try:
        for line in stream:
            cancel.set()
            if request := json.loads(line):
                cancel = threading.Event()
                requests.put((request, cancel))
    finally:
        # The host has gone, so end this process and any engines that it started.
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


def main() -> None:
    # The pipes get new descriptors, so that nothing a plugin reads or prints can touch them.
    stream, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: SimpleQueue[tuple[dict[str, Any], threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(stream, requests), daemon=True).start()
    searcher = Searcher(Registry(load_settings(), [Path(name) for name in sys.argv[1:]]), replies)
    while True:
        searcher.serve(*requests.get())


if __name__ == "__main__":
    main()
