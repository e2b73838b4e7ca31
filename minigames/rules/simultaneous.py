"""Games in which several seats move at once, and how they are played as a sequence of sealed moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from attrs import evolve

from ..views.view import Frame, Scene, View
from .rules import Outcome, RoundEnd, Rules, S, defines


class SimultaneousRules(ABC, Generic[S]):
    """Rules for moves that are made at once. The host keeps each secret until all are in, and then reveals them.

    The attributes, and the optional `observe` and `sample`, are as in `Rules`.
    """

    seats: tuple[str, ...] = ("First", "Second")
    teams: tuple[tuple[int, ...], ...] = ()
    notices: tuple[str, ...] = ()
    help: str = ""

    @abstractmethod
    def start(self, seed: int) -> S:
        """The first state."""

    def movers(self, state: S) -> Sequence[int]:
        """The seats that must move now. By default they all must."""
        return range(len(self.seats))

    @abstractmethod
    def moves(self, state: S, seat: int) -> Sequence[str]:
        """The legal moves of one of the movers, in a stable order. It is asked only while the game goes on."""

    @abstractmethod
    def play(self, state: S, moves: Mapping[int, str]) -> S:
        """The state after every mover's move, which `moves` gives by seat."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """The result, or None while the game goes on."""

    def observe(self, state: S, seat: int | None) -> S:
        """Needed only for secrets besides the moves that are waiting to be revealed."""
        return state

    def sample(self, observed: S, seat: int, seed: int) -> S:
        """Needed only for secrets besides the moves that are waiting to be revealed."""
        raise NotImplementedError

    def round_end(self, state: S, moves: Mapping[int, str], after: S) -> RoundEnd | None:
        """The trick or the deal that ended when `moves` led from `state` to `after`, if one did."""
        return None


class Round(NamedTuple):
    """A state of some `SimultaneousRules`, with the moves that have been sealed in it so far."""

    state: Any
    sealed: tuple[tuple[int, str], ...] = ()
    first: int | None = None
    """A seat that moves ahead of its usual place."""

    def __str__(self) -> str:
        return str(self.state)


class SealedMoves(Rules[Round]):
    """Simultaneous rules as ordinary ones: the movers take turns, and none sees the moves of those before it."""

    def __init__(self, rules: SimultaneousRules[Any]) -> None:
        self.rules = rules
        self.seats, self.teams, self.notices, self.help = rules.seats, rules.teams, rules.notices, rules.help

    def start(self, seed: int) -> Round:
        return Round(self.rules.start(seed))

    def turn(self, state: Round) -> int:
        return self._waiting(state)[0]

    def moves(self, state: Round) -> Sequence[str]:
        return () if self.outcome(state) else self.rules.moves(state.state, self.turn(state))

    def play(self, state: Round, move: str) -> Round:
        seat, *others = self._waiting(state)
        sealed = (*state.sealed, (seat, move))
        return (
            Round(state.state, sealed)
            if others
            else Round(self.rules.play(state.state, dict(sorted(sealed))))
        )

    def outcome(self, state: Round) -> Outcome | None:
        return None if state.sealed else self.rules.outcome(state.state)

    def observe(self, state: Round, seat: int | None) -> Round:
        """To each seat, the others have yet to move. So a search lets them choose, and does not guess their moves."""
        own = tuple(pair for pair in state.sealed if pair[0] == seat)
        return Round(self.rules.observe(state.state, seat), own, None if own else seat)

    def sample(self, observed: Round, seat: int, seed: int) -> Round:
        if not defines(self.rules, "sample"):
            return observed
        return observed._replace(state=self.rules.sample(observed.state, seat, seed))

    def round_end(self, state: Round, move: str, after: Round) -> RoundEnd | None:
        if after.sealed:
            return None
        moves = dict(sorted((*state.sealed, (self.turn(state), move))))
        end = self.rules.round_end(state.state, moves, after.state)
        if isinstance(end, RoundEnd) and end.shown is not None:
            return evolve(end, shown=Round(end.shown))
        return end

    def _waiting(self, state: Round) -> list[int]:
        done = [seat for seat, _ in state.sealed]
        waiting = [seat for seat in self.rules.movers(state.state) if seat not in done]
        return sorted(waiting, key=lambda seat: seat != state.first)


class _RoundView(View[Round]):
    """Shows the author's view only the author's states."""

    def __init__(self, rules: SealedMoves, view: View[Any]) -> None:
        super().__init__(rules)
        self._view = view
        self.styles = view.styles  # type: ignore[misc]

    def draw(self, scene: Scene[Round]) -> Frame:
        return self._view.draw(
            evolve(scene, state=scene.state.state, preview=None, previous=None, last_move=None)
        )

    def steps(self, state: Round, move: str) -> tuple[str, ...]:
        return self._view.steps(state.state, move)

    def other_steps(self, state: Round, move: str) -> Iterable[tuple[str, ...]]:
        return self._view.other_steps(state.state, move)

    def refusal(self, state: Round, steps: tuple[str, ...]) -> str:
        return (
            self._view.refusal(state.state, steps)
            if defines(self._view, "refusal")
            else super().refusal(state, steps)
        )


def in_turns(rules: Rules[Any] | SimultaneousRules[Any]) -> Rules[Any]:
    return SealedMoves(rules) if isinstance(rules, SimultaneousRules) else rules


def authors_rules(rules: Rules[Any]) -> Rules[Any] | SimultaneousRules[Any]:
    return rules.rules if isinstance(rules, SealedMoves) else rules


def build_view(build: Callable[[Any], View[Any]], rules: Rules[Any]) -> View[Any]:
    view = build(authors_rules(rules))
    return _RoundView(rules, view) if isinstance(rules, SealedMoves) and isinstance(view, View) else view
