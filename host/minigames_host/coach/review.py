"""The coach's review of a whole game: how it stood at each move, and where it went wrong."""

from attrs import frozen

from minigames import Decision
from minigames._dice import play_unless_rolled
from minigames._game import can_sample
from minigames._simultaneous import authors_rules

from ..errors import HostError
from ..play.match import Match
from ..play.requests import search_request
from ..plugins.registry import COACH, Registry
from ..worker.searches import SearchRequest

REVIEW_SECONDS = 0.17
"""For each position."""
MISTAKE, BLUNDER = 0.15, 0.3
"""The fall in the mover's expected payoff that earns each name."""


def why_no_review(match: Match) -> str:
    """Empty if the game can be reviewed."""
    if match.game.hidden_information and not can_sample(authors_rules(match.rules)):
        return f"{match.game.title} hides information, so it has no review"
    if not match.installed.coach:
        return f"{match.game.title} has no opponent to review it"
    if not match.outcome and not match.header.imported:
        return "a game is reviewed once it is over"
    return "" if match.moves else "there are no moves to review"


@frozen(kw_only=True)
class Mistake:
    ply: int
    loss: float
    better: Decision

    @property
    def name(self) -> str:
        return "blunder" if self.loss >= BLUNDER else "mistake"


class Review:
    """Filled in one position at a time: search `next_request()`, and `add` the decision."""

    def __init__(self, match: Match, registry: Registry) -> None:
        if reason := why_no_review(match):
            raise HostError(reason)
        self.match = match
        self.registry = registry
        self.decisions: list[Decision] = []
        self.mistakes: list[Mistake] = []
        self.total = len(match.moves) + (match.position.outcome is None)
        self._unjudged: list[int] = []

    def next_request(self) -> SearchRequest | None:
        ply = len(self.decisions)
        if ply == self.total:
            return None
        return search_request(self.match, self.registry, COACH, seconds=REVIEW_SECONDS, ply=ply)

    def add(self, decision: Decision) -> None:
        ply = len(self.decisions)
        self.decisions.append(decision)
        self._judge(ply)
        if ply < len(self.match.moves) and decision.move != self.match.moves[ply]:
            if self._involves_luck(ply):
                self._judge_by_alternatives(ply, decision)
            else:
                self._unjudged.append(ply)
        if ply + 1 == len(self.match.moves) == self.total:
            self._judge(ply + 1)

    def value(self, ply: int, seat: int) -> float | None:
        """The payoff that `seat` could expect after `ply` moves, if the coach has said."""
        position = self.match.positions[ply]
        if position.outcome and len(self.decisions) == self.total:
            return position.outcome.payoffs[seat]
        if ply >= len(self.decisions) or (score := self.decisions[ply].score) is None:
            return None
        if position.turn == seat:
            return score
        if self.match.has_secrets:  # another seat's score rests on what that seat knew
            return None
        if position.turn in self.match.team_of(seat):
            return score
        # With more than two sides, one's gain is not another's loss, so a seat is judged only on its own turns.
        return 1 - score if len(self.match.teams) == 2 else None

    def chart(self, seat: int) -> list[float]:
        """`seat`'s prospects in each position read so far."""
        values: list[float] = []
        for ply in range(
            len(self.match.positions) if len(self.decisions) == self.total else len(self.decisions)
        ):
            value = self.value(ply, seat)
            values.append(value if value is not None else values[-1] if values else 0.5)
        return values

    def _involves_luck(self, ply: int) -> bool:
        """Whether what followed the move says more about dice or hidden cards than about the move."""
        match = self.match
        if match.has_secrets:
            return True
        with match.installed.plugin.guard("its rules"):
            # With more than two sides, the move is judged only after the others have moved as well.
            later = range(
                ply, min(len(match.moves), ply + (len(match.rules.seats) if len(match.teams) > 2 else 1))
            )
            return any(
                play_unless_rolled(match.rules, match.positions[at].state, match.moves[at]) is None
                for at in later
            )

    def _judge_by_alternatives(self, ply: int, decision: Decision) -> None:
        """Compare the move with the coach's own, as both looked at the time to the seat that made it."""
        scores = {other.move: other.score for other in decision.alternatives}
        if decision.score is not None and (played := scores.get(self.match.moves[ply])) is not None:
            self._note(ply, decision.score - played)

    def _note(self, ply: int, loss: float) -> None:
        if loss >= MISTAKE:
            self.mistakes.append(Mistake(ply=ply, loss=loss, better=self.decisions[ply]))
            self.mistakes.sort(key=lambda mistake: mistake.ply)

    def _judge(self, now: int) -> None:
        """Weigh each waiting move whose mover's prospects are known again at ply `now`."""
        for ply in list(self._unjudged):
            seat = self.match.mover(ply)
            before, after = self.value(ply, seat), self.value(now, seat)
            if before is None or after is not None:
                self._unjudged.remove(ply)
            if before is not None and after is not None:
                self._note(ply, before - after)
