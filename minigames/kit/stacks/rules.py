"""The rules of a race in which a roll is played one die at a time."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from ...rules.rules import IllegalMove, S
from ..dice.dice import Dice
from ..dice.rules import DiceRules
from ..parts import part_of
from .notation import CHAIN, condensed, read
from .plays import Plays

ROLL = r"([1-9](?:-?[1-9])*) ?: *"


class TrackRules(DiceRules[S]):
    """`DiceRules` whose moves come from `Plays`. They read and write `62: 24/18 13/11`, `24/18*/13` and `8/5(2)`."""

    aliases: ClassVar[Mapping[str, str]] = {}
    """Other names that people may type for a place, or for a move that plays no roll."""

    @abstractmethod
    def plays(self, state: S) -> Plays[Any] | None:
        """The ways to play the dice on the table, or None if there are none. Cache it, since it is asked often."""

    def describe(self, state: S, move: str) -> str:
        """The roll, and then the hops in their short form."""
        return f"{_roll(state)}: {condensed(move)}" if self.plays(state) else move

    def parse(self, state: S, text: str) -> str:
        """Reads the hops in any order, in their long or short form, and with or without the roll."""
        text = " ".join(text.lower().replace("–", "-").split())
        if not (plays := self.plays(state)):
            return super().parse(state, self.aliases.get(text, text))
        if roll := re.match(ROLL, text):
            if sorted(roll[1].replace("-", "")) != sorted(_roll(state)):
                raise IllegalMove(f"the roll is {'-'.join(_roll(state))}, and not {roll[1]}")
            text = text[roll.end() :]
        return text if text in plays.results else read(plays, text, self.aliases)

    def split_moves(self, text: str) -> Sequence[str]:
        """A move ends at a comma, a semicolon, the end of a line or the next roll."""
        text = re.sub(r"(?<!\S)\d+[.)]+", ";", text)
        return [
            move[0].strip() for move in re.finditer(rf"(?:{ROLL})?(?:(?:{CHAIN}(?![\w:]) *)+|[^\s,;]+)", text)
        ]


def _roll(state: object) -> str:
    return "".join(map(str, sorted(part_of(state, Dice).faces, reverse=True)))
