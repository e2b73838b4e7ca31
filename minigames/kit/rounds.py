"""Running scores, and a match to a target."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..rules.rules import Outcome, RoundEnd
from ..views.canvas import measure


class Scores(NamedTuple):
    """Each seat's total over the rounds so far. The match is over when a total reaches the target."""

    totals: tuple[int, ...]
    target: int
    lowest_wins: bool = False
    rounds: int = 0
    """How many rounds have been scored."""
    note: str = ""
    """What the rules said of the last of them."""

    @classmethod
    def start(cls, seats: int, *, target: int, lowest_wins: bool = False) -> "Scores":
        """Nobody has scored yet."""
        return cls((0,) * seats, target, lowest_wins)

    @property
    def over(self) -> bool:
        """Whether a total has reached the target."""
        return max(self.totals) >= self.target

    def add(self, points: Iterable[int], note: str = "") -> "Scores":
        """Score a round, with each seat's points."""
        totals = tuple(total + more for total, more in zip(self.totals, points, strict=True))
        return Scores(totals, self.target, self.lowest_wins, self.rounds + 1, note)

    def award(self, seat: int, points: int, note: str = "") -> "Scores":
        """Score a round in which only one seat gets points."""
        return self.add((points if other == seat else 0 for other in range(len(self.totals))), note)

    def outcome(self) -> Outcome | None:
        """The places by the totals, once the match is over."""
        if not self.over:
            return None
        order = sorted(self.totals, reverse=not self.lowest_wins)
        if len(order) == 1:
            return Outcome.solo(order[0], f"reached {self.target}", won=not self.lowest_wins)
        reason = f"{order[0]} to {order[1]}" if len(order) == 2 else "the most points"
        return Outcome.ranked(
            self.totals, "the fewest points" if self.lowest_wins else reason, lowest_wins=self.lowest_wins
        )

    def round_end(self, text: str, shown: Any = None) -> RoundEnd:
        """What `Rules.round_end` returns for the round that these scores include."""
        return RoundEnd(
            kind="deal", text=text, shown=shown, standing=self.totals, lowest_wins=self.lowest_wins
        )


def score_table(names: Sequence[str], **columns: Sequence[int | str]) -> str:
    """A table for a panel, with a row for each of `names`. Each keyword is the heading of a column."""
    widths = [max(len(str(value)) for value in (heading, *values)) + 2 for heading, values in columns.items()]
    margin = max(measure(name)[0] for name in names)
    rows = [("", *(heading.capitalize() for heading in columns)), *zip(names, *columns.values(), strict=True)]
    return "\n".join(
        name + " " * (margin - measure(name)[0]) + "".join(map(str.rjust, map(str, values), widths))
        for name, *values in rows
    )
