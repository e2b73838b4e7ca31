"""Runs a fuzzer's cases in this process. A case ends in a result or a clear error, and anything else is a fault."""

import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from click.testing import CliRunner, Result

from minigames_host.commands import Host, cli
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_host.storage.store import Store

HANG_SECONDS = 10
"""Of CPU time, for one case."""


class Profile:
    """An empty profile, whose commands share one registry and one connection to the store."""

    def __init__(self, home: Path, store: Store) -> None:
        self.home, self.store = home, store
        self.registry = shared_registry()

    def run(self, *arguments: object, input: str = "") -> Result:
        """The command must end without an exception, a plugin's fault or an escape sequence."""
        host = Host()
        host.registry, host.store = self.registry, self.store
        words = list(map(str, arguments))
        result = CliRunner().invoke(cli, words, input, obj=host, catch_exceptions=False, color=True)
        faults = [fault for plugin in self.registry.plugins for fault in plugin.faults]
        for plugin in self.registry.plugins:
            plugin.faults.clear()
        assert not faults, faults
        assert result.exit_code == 0 or "Error: " in result.stderr, result.output
        assert "\x1b" not in result.stderr, result.stderr
        return result


Case = Callable[[Random], bool]
"""Tries one damaged input, and tells whether it was accepted."""
Fuzzer = Callable[[Profile], Case]


@dataclass
class Tally:
    accepted: int = 0
    refused: int = 0
    slowest: float = 0
    """In seconds of CPU time."""


def fuzz(fuzzer: Fuzzer, seeds: Iterable[int]) -> Tally:
    tally = Tally()
    with empty_profile() as profile:
        case = fuzzer(profile)
        for seed in seeds:
            began = time.process_time()
            with _limited(seed):
                is_accepted = case(Random(seed))
            tally.accepted += is_accepted
            tally.refused += not is_accepted
            tally.slowest = max(tally.slowest, time.process_time() - began)
    return tally


@contextmanager
def empty_profile() -> Iterator[Profile]:
    with TemporaryDirectory() as home, patch.dict("os.environ", MINIGAMES_HOME=home), Store() as store:
        store.database.read("PRAGMA synchronous = OFF")
        yield Profile(Path(home), store)


@cache
def shared_registry() -> Registry:
    return Registry(Settings(), [Path(__file__).with_name("pgn_game.py")])


@contextmanager
def _limited(seed: int) -> Iterator[None]:
    def hung(*_: object) -> None:
        raise KeyboardInterrupt("the case hangs")  # nothing catches this and goes on

    before = signal.signal(signal.SIGPROF, hung)
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        yield
    except BaseException as error:
        error.add_note(f"The seed was {seed}.")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
