"""Expectimax, for open games with dice. Every seat is taken to play for its own expected payoff.

Depth is counted in turns, so that every line is judged with the same seat to move. A seat that may move again and
again, as by pushing its luck, is followed for a limited streak and must then pass the turn if it can.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from attrs import evolve

from ..opponents.multipv import Finding, OutOfBudget, decision_from
from ..opponents.opponent import Decision, Note, Turn
from ..rules.dice import Draws, EveryRoll, drawing_from, visible_draws
from ..rules.rules import Outcome, Rules
from ..words import plural
from .verdicts import chances, payoff_of_estimate, proved

Evaluation = Callable[[Any], Sequence[float]]
"""Each seat's expected payoff in an unfinished state."""

DEEPEST = 30
LONGEST_STREAK = 4
POSITIONS_PER_SIMULATION = 2
"""A level's `nodes` counts playouts. A position here costs far less than one, so it may look at more of them."""
NOISE = 0.12
"""How far the weakest level may misjudge a move. It falls steeply with the level's depth."""


class Position(NamedTuple):
    last_move: str
    state: Any
    outcome: Outcome | None
    moves: tuple[str, ...]


class Value(NamedTuple):
    payoffs: Sequence[float]
    plies: int | None
    """The distance to an end that is reached with no roll and no estimate on the way, if there is one."""
    line: tuple[str, ...] = ()
    """The best play, up to the first roll."""


def authors_evaluation(rules: Rules[Any]) -> Evaluation:
    return lambda state: [payoff_of_estimate(rules.evaluate(state, seat)) for seat in range(len(rules.seats))]


class Search:
    def __init__(self, turn: Turn[Any], evaluation: Evaluation) -> None:
        self.turn, self.rules, self.evaluation = turn, turn.rules, evaluation
        self.dice = EveryRoll(visible_draws(turn.rules, turn.state), Random(turn.seed))
        self.limit = POSITIONS_PER_SIMULATION * turn.budget.nodes if turn.budget.nodes else None
        self.nodes = 0
        self.may_stop = False
        self.estimated = self.cut_streak = False
        self._streak = 0
        self._values: dict[tuple[Any, ...], Value] = {}

    def root_values(self, turns: int, streak: int, among: Sequence[str] = ()) -> dict[str, Value]:
        self.estimated = self.cut_streak = False
        self._streak, self._values = streak, {}
        state = self.turn.state
        with drawing_from(self.dice):
            seat = self.rules.turn(state)
            return {
                move: self._expected(self._outcomes(state, move), seat, turns, streak)
                for move in among or self.rules.moves(state)
            }

    def _outcomes(self, state: Any, move: str) -> list[tuple[float, Position, Draws]]:
        def step() -> Position:
            self.nodes += 1
            after = self.rules.play(state, move)
            return Position(move, after, self.rules.outcome(after), tuple(self.rules.moves(after)))

        if self.may_stop and ((self.limit and self.nodes > self.limit) or self.turn.expired()):
            raise OutOfBudget
        return self.dice.outcomes(step)

    def _expected(
        self, outcomes: list[tuple[float, Position, Draws]], seat: int, turns: int, streak: int
    ) -> Value:
        payoffs = [0.0] * len(self.rules.seats)
        for probability, position, draws in outcomes:
            self.dice.draws.update(draws)
            if self._passes_turn(position, seat):
                value = self._value(position, turns - 1, self._streak)
            else:
                value = self._value(position, turns, streak - 1)
            for key in draws:
                del self.dice.draws[key]
            if not draws:
                plies = None if value.plies is None else value.plies + 1
                return Value(value.payoffs, plies, (position.last_move, *value.line))
            payoffs = [
                total + probability * payoff for total, payoff in zip(payoffs, value.payoffs, strict=True)
            ]
        return Value(payoffs, None)

    def _value(self, position: Position, turns: int, streak: int) -> Value:
        if position.outcome:
            return Value(position.outcome.payoffs, 0)
        key: tuple[Any, ...] = (position.state, position.moves, turns, streak)
        try:
            if known := self._values.get(key):
                return known
        except TypeError:  # a state need not be hashable
            return self._search(position, turns, streak)
        value = self._values[key] = self._search(position, turns, streak)
        return value

    def _search(self, position: Position, turns: int, streak: int) -> Value:
        seat, values, complete = self.rules.turn(position.state), [], True
        for move in position.moves if turns else ():
            outcomes = self._outcomes(position.state, move)
            if streak > 0 or all(self._passes_turn(after, seat) for _, after, _ in outcomes):
                values.append(self._expected(outcomes, seat, turns, streak))
            else:
                self.cut_streak, complete = True, False
        if not values:
            self.estimated = True
            return Value(self.evaluation(position.state), None)
        best = max(values, key=lambda value: rank(value, seat))
        certain = best.payoffs[seat] == 1 or (complete and all(value.plies is not None for value in values))
        return best if certain else Value(best.payoffs, None, best.line)

    def _passes_turn(self, position: Position, seat: int) -> bool:
        return position.outcome is not None or self.rules.turn(position.state) != seat


def rank(value: Value, seat: int) -> tuple[float, float]:
    """A sort key. A certain result ranks above an equal expectation, and a quicker result above a slower one."""
    return value.payoffs[seat], float("-inf") if value.plies is None else -value.plies


def expectimax(turn: Turn[Any], evaluation: Evaluation) -> Iterator[Decision]:
    search, random, seat = Search(turn, evaluation), Random(turn.seed), turn.rules.turn(turn.state)
    noise = NOISE / turn.budget.depth**3 if turn.budget.depth else 0
    bias = {move: noise * random.random() for move in turn.rules.moves(turn.state)}
    turns, streak = 1, 2 if (turn.budget.depth or 2) > 1 else 1
    while turns <= DEEPEST:
        before = search.nodes
        try:
            values = search.root_values(turns, streak)
        except OutOfBudget:
            return
        search.may_stop = True
        wins = [move for move, value in values.items() if value.plies and value.payoffs[seat] == 1]
        if wins:
            best = max(wins, key=lambda move: rank(values[move], seat))
        else:
            best = max(values, key=lambda move: values[move].payoffs[seat] + bias[move])
        yield _decision(best, values, seat, turns, search.nodes)
        if search.cut_streak and streak < LONGEST_STREAK and not wins:
            streak *= 2
            continue
        # Each turn multiplies the work by about as much as the last, so do not begin one that cannot be finished.
        expected = (search.nodes - before) ** ((turns + 1) / turns)
        if wins or not search.estimated or (search.limit and expected > 2 * search.limit):
            return
        turns += 1


def search_note(turns: int, nodes: int) -> Note:
    text = f"Weighed the odds of each roll over {nodes:,} positions, {plural(turns, 'turn')} ahead."
    return Note(label="expectimax", text=text, data={"depth": turns, "nodes": nodes})


def _decision(best: str, values: dict[str, Value], seat: int, turns: int, nodes: int) -> Decision:
    scores = {move: min(1.0, max(0.0, value.payoffs[seat])) for move, value in values.items()}
    score, plies = scores[best], values[best].plies
    note = evolve(search_note(turns, nodes), score=score, line=(best,), decisive=True)
    ranked = sorted(values, key=lambda move: (move != best, -scores[move]))
    summary = proved(score, plies) if plies and score == 1 else chances(score)
    return decision_from(
        [Finding(line=(move,), score=scores[move]) for move in ranked], summary=summary, notes=[note]
    )
