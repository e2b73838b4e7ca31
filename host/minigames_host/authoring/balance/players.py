"""Opponents that think in the game's own process. Most moves of a report take less time than asking a worker would."""

import faulthandler
import time
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from minigames import Chance, Decision, OpponentError
from minigames.contract import check_decision, require, turn_for

from ...errors import Fault, shorten
from ...play.match import Match
from ...plugins.registry import InstalledGame, Registry
from ...worker.searches import GRACE, LONGEST_PREPARATION

STREAM = 0xBA1B
"""Keeps the opponents' seeds apart from the game's own dice."""


class Players:
    """It is kept from game to game, since a search keeps what it has learnt about one rules object."""

    def __init__(self, registry: Registry, installed: InstalledGame, options: Mapping[str, Any]) -> None:
        self._registry, self._installed = registry, installed
        self._rules, _ = installed.configure(options)
        self._prepared: set[str] = set()
        self.setup_seconds = 0.0
        """The time that the opponents took to prepare for their first moves."""

    def decide(self, match: Match, name: str, lines: int) -> Decision:
        """Raises Fault. An opponent that hangs ends the process, which says where it hung."""
        opponent, plugin = self._registry.opponent(self._installed, name)
        seconds, decision = opponent.budget.seconds, None
        seed = Chance(match.header.seed, STREAM, len(match.moves)).below(1 << 31)
        try:
            with plugin.guard(f"opponent {name}", allow=OpponentError):
                turn = turn_for(match.game, self._rules, match.position, match.moves, opponent, seconds)
                turn = evolve(turn, seed=seed, lines=lines)
                if opponent.prepare:
                    faulthandler.dump_traceback_later(LONGEST_PREPARATION, exit=True, file=2)
                    opponent.prepare(turn)
                if name not in self._prepared:
                    self._prepared.add(name)
                    self.setup_seconds += time.monotonic() - turn.started
                faulthandler.dump_traceback_later(seconds + 10 * GRACE, exit=True, file=2)
                turn = evolve(turn, started=time.monotonic())
                for decision in opponent.think(turn):
                    check_decision(decision, self._rules, match.position)
                    if turn.remaining() < -GRACE / 2:
                        break
                require(decision, "think() must yield a Decision", decision)
        except OpponentError as error:
            raise Fault(shorten(error)) from None
        finally:
            faulthandler.cancel_dump_traceback_later()
        assert decision
        return decision
