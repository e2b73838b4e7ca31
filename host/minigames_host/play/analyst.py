"""Calls a game's analyst under the plugin guard. If it fails, the host goes on as if the game had none."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from minigames import Analyst, Rules, Theme
from minigames.contract import Position, position_of, require
from minigames.rules.rules import defines
from minigames.rules.simultaneous import SealedMoves

from ..errors import Fault
from ..plugins.registry import InstalledGame

T = TypeVar("T")

LONGEST_CRITICISM = 200


class GuardedAnalyst:
    def __init__(self, installed: InstalledGame, rules: Rules[Any]) -> None:
        self._installed, self._rules = installed, rules

    @cached_property
    def unguarded(self) -> Analyst[Any]:
        """For a caller that holds the guard over many calls."""
        with suppress(Fault), self._installed.plugin.guard("its analyst"):
            if not isinstance(self._rules, SealedMoves):
                analyst = self._installed.game.analyst(self._rules)
                require(isinstance(analyst, Analyst), "Game.analyst must build an Analyst", analyst)
                return analyst
        return Analyst(self._rules)

    @property
    def can_pass(self) -> bool:
        return defines(self.unguarded, "pass_turn")

    @property
    def knows_themes(self) -> bool:
        return defines(self.unguarded, "themes")

    @property
    def knows_gains(self) -> bool:
        return defines(self.unguarded, "gain")

    def themes(self, state: Any, line: Sequence[str], before: Any) -> list[Theme]:
        return self._ask(
            lambda analyst: [
                Theme(str(one.name), str(one.text)) for one in analyst.themes(state, line, before)
            ]
        )

    def gain(self, state: Any, line: Sequence[str]) -> str:
        return self._ask(lambda analyst: str(analyst.gain(state, line) or ""))

    def grade(self, state: Any, line: Sequence[str], before: Any) -> int | None:
        return self._ask(lambda analyst: int(analyst.grade(state, line, before) or 0)) or None

    def criticise(self, state: Any, line: Sequence[str], better: Sequence[str]) -> str:
        return self._ask(lambda analyst: str(analyst.criticise(state, line, better) or ""))[
            :LONGEST_CRITICISM
        ]

    def pass_turn(self, state: Any) -> Position | None:
        def passed(analyst: Analyst[Any]) -> Position | None:
            after = analyst.pass_turn(state)
            return None if after is None else position_of(self._rules, after)

        return self._ask(passed)

    def first_move_number(self, start: Any) -> int:
        return self._ask(lambda analyst: int(analyst.first_move_number(start)))

    def opening(self, state: Any) -> str:
        return self._ask(lambda analyst: str(analyst.opening(state)))

    def phase(self, state: Any) -> str:
        return self._ask(lambda analyst: str(analyst.phase(state)))

    def classify(self, criticism: str) -> str:
        return self._ask(lambda analyst: str(analyst.classify(criticism)))[:LONGEST_CRITICISM]

    def pieces(self) -> dict[str, str]:
        def checked(analyst: Analyst[Any]) -> dict[str, str]:
            pieces = {str(key): str(name) for key, name in analyst.pieces().items()}
            require(all(len(key) == 1 for key in pieces), "a piece's key must be one character", pieces)
            return pieces

        return self._ask(checked)

    def place(self, state: Any, target: str, piece: str | None) -> Any:
        with self._installed.plugin.guard("its analyst"):
            return self.unguarded.place(state, target, piece)

    def position_option(self, state: Any, seat: int) -> str:
        with self._installed.plugin.guard("its analyst"):
            return str(self.unguarded.position_option(state, seat))

    def _ask(self, question: Callable[[Analyst[Any]], T]) -> T:
        analyst = self.unguarded
        with suppress(Fault), self._installed.plugin.guard("its analyst"):
            return question(analyst)
        return question(Analyst(self._rules))
