"""The worker process. It reads one JSON request a line, where null cancels, and writes [kind, content] lines."""

import faulthandler
import io
import json
import os
import threading
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple

from attrs import evolve

from minigames import OpponentError
from minigames.contract import Position, check_decision, position_of, turn_for
from minigames.data import unstructure

from ..plugins.playing_styles import think_in_style
from ..plugins.plugin import describe_failure
from ..plugins.registry import InstalledGame, Registry
from ..plugins.trained_games import UnusableModel
from .pondering import LONGEST_PONDER, ponder
from .processes import child_registry, kill_group, private_pipes
from .searches import GRACE, START_TIMEOUT, STOP_PONDERING, SearchTask
from .turn_seeds import turn_seed


class Replica:
    """The worker's copy of the game that it was last asked about. Its rules serve every game with those options."""

    def __init__(self, installed: InstalledGame, options: Mapping[str, Any]) -> None:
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


class Job(NamedTuple):
    task: SearchTask
    cancel: threading.Event
    """Set by the next message from the host."""
    stop_pondering: threading.Event


class Searcher:
    def __init__(self, registry: Registry, replies: BinaryIO) -> None:
        self.registry = registry
        self.replies = replies
        self.replica: Replica | None = None
        self._ponder: Callable[[Callable[[], bool]], None] | None = None

    def reply(self, kind: str, content: object = None) -> None:
        self.replies.write(json.dumps([kind, content]).encode() + b"\n")
        self.replies.flush()

    def _show_progress(self, text: str) -> None:
        faulthandler.dump_traceback_later(START_TIMEOUT + GRACE, exit=True, file=2)
        self.reply("progress", str(text))

    def serve(self, job: Job) -> None:
        self._ponder = None
        self._answer(job.task, job.cancel)
        if self._ponder:
            # A fault here will come again in the next search, which reports it.
            faulthandler.dump_traceback_later(LONGEST_PONDER + GRACE, exit=True, file=2)
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), suppress(BaseException):
                self._ponder(lambda: job.cancel.is_set() or job.stop_pondering.is_set())
            faulthandler.cancel_dump_traceback_later()

    def _answer(self, task: SearchTask, cancel: threading.Event) -> None:
        printed = io.StringIO()
        end: tuple[str, object] = ("done", None)
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                self._search_with_usable_file(task, cancel)
        except OpponentError as error:
            end = ("declined", str(error))
        except BaseException as error:
            end = ("failed", (describe_failure(error, self.registry.files), traceback.format_exc()))
        faulthandler.cancel_dump_traceback_later()
        if text := printed.getvalue().strip():
            self.reply("printed", text[:2000])
        self.reply(*end)

    def _search_with_usable_file(self, task: SearchTask, cancel: threading.Event) -> None:
        """A trained file that fails here is passed over from then on, so the next try goes without it."""
        while True:
            try:
                return self._search(task, cancel)
            except UnusableModel as error:
                self.reply("fault", str(error))

    def _search(self, task: SearchTask, cancel: threading.Event) -> None:
        installed = self.registry.game_of(task)
        moves, seed = task.moves, task.seed
        if self.replica is None or self.replica.identity != (task.game, task.options):
            self.replica = Replica(installed, task.options)
        position = self.replica.position_after(seed, moves)
        if task.pass_turn:
            passed = installed.game.analyst(self.replica.rules).pass_turn(position.state)
            position = position_of(self.replica.rules, passed)
        opponent, _ = self.registry.opponent(installed, task.opponent)
        unstructure(None)  # this loads cattrs now, before the opponent's clock starts
        turn = turn_for(installed.game, self.replica.rules, position, moves, opponent, task.seconds)
        turn = evolve(
            turn,
            seed=turn_seed(seed, len(moves)),
            cancelled=cancel.is_set,
            lines=task.lines,
            cores=task.cores,
            show_progress=self._show_progress,
            among=tuple(task.among),
            budget=evolve(turn.budget, nodes=task.nodes or turn.budget.nodes),
            history=() if task.pass_turn else turn.history,
        )
        if opponent.prepare:
            faulthandler.dump_traceback_later(START_TIMEOUT + GRACE, exit=True, file=2)
            opponent.prepare(turn)
        # This watchdog needs no GIL, so it ends a stuck search even after the host has been killed.
        faulthandler.dump_traceback_later(task.seconds + 2 * GRACE, exit=True, file=2)
        self.reply("began")
        turn = evolve(turn, started=time.monotonic(), show_progress=lambda text: None)
        style = next((style for style in installed.game.styles if style.id == task.style), None)
        decision = None
        for decision in think_in_style(opponent, style, turn) if style else opponent.think(turn):
            check_decision(decision, self.replica.rules, position)
            self.reply("decision", unstructure(decision))
            if cancel.is_set() or turn.remaining() < -GRACE / 2:
                break
        if decision and opponent.ponders and task.may_ponder:
            self._ponder = partial(ponder, opponent, turn, decision)


def _listen(stream: BinaryIO, jobs: SimpleQueue[Job]) -> None:
    job = None
    try:
        for line in stream:
            message = json.loads(line)
            if job:
                (job.stop_pondering if message == STOP_PONDERING else job.cancel).set()
            if isinstance(message, list):
                job = Job(SearchTask(*message), threading.Event(), threading.Event())
                jobs.put(job)
    finally:
        kill_group(os.getpid())  # the host has gone
        os._exit(0)


def main() -> None:
    stream, replies = private_pipes()
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(stream, jobs), daemon=True).start()
    searcher = Searcher(child_registry(), replies)
    while True:
        searcher.serve(jobs.get())


if __name__ == "__main__":
    main()
