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
from ..rules.dice import Draws, EveryRoll, RandomDice, drawing_from, visible_draws
from ..rules.rules import Outcome
from ..words import plural
from .knowledge import candidate_moves
from .objective import Objective, objective_of

Evaluation = Callable[[Any], Sequence[float]]
"""Each seat's expected payoff in an unfinished state."""

DEEPEST = 30
LONGEST_STREAK = 4
POSITIONS_PER_SIMULATION = 2
"""A level's `nodes` counts playouts. A position here costs far less than one, so it may look at more of them."""
RECHECK = 64
"""A roll that has never changed the evaluation is still enumerated once in this many times."""
NOISE = 0.12
"""How far the weakest level may misjudge a move. It falls steeply with the level's depth."""


class Position(NamedTuple):
    last_move: str
    state: Any
    outcome: Outcome | None
    moves: tuple[str, ...]
    estimate: Sequence[float] | None = None
    """The evaluation, if the search ends here. The moves are then not listed."""


class Value(NamedTuple):
    payoffs: Sequence[float]
    plies: int | None
    """The distance to an end that is reached with no roll and no estimate on the way, if there is one."""
    line: tuple[str, ...] = ()
    """The best play, up to the first roll."""


class Search:
    def __init__(self, turn: Turn[Any], evaluation: Evaluation) -> None:
        self.turn, self.rules, self.evaluation = turn, turn.rules, evaluation
        self.objective, self.candidates = objective_of(turn.rules), candidate_moves(turn.rules)
        self._random = Random(turn.seed)
        self.dice = EveryRoll(visible_draws(turn.rules, turn.state), self._random)
        self.limit = POSITIONS_PER_SIMULATION * turn.budget.nodes if turn.budget.nodes else None
        self.nodes = 0
        self.may_stop = False
        self.estimated = self.cut_streak = False
        self._streak = 0
        self._values: dict[tuple[Any, ...], Value] = {}
        self._earlier: dict[str, Value] = {}
        self._roll_matters: dict[int, bool] = {}
        """By its number of draws, whether a roll at the horizon has ever changed the evaluation."""
        self._horizons = 0
        self.is_spent = False

    def root_values(self, turns: int, streak: int, moves: Sequence[str], fewest: int = 2) -> dict[str, Value]:
        """The moves' values, best first. The best of the last search are searched first.

        If the budget runs out after `fewest` moves, the others stay as far behind the last best as they were.
        """
        self.estimated = self.cut_streak = False
        self._streak, self._values = streak, {}
        state, earlier, values = self.turn.state, self._earlier, {}
        seat = self.rules.turn(state)
        with drawing_from(self.dice):
            try:
                for move in earlier or moves:
                    values[move] = self._expected(self._outcomes(state, move, turns), seat, turns, streak)
            except OutOfBudget:
                if len(values) < fewest:
                    raise
                self.is_spent, first = True, next(iter(earlier))
                shift = values[first].payoffs[seat] - earlier[first].payoffs[seat]
                for move in list(earlier)[len(values) :]:
                    values[move] = Value([payoff + shift for payoff in earlier[move].payoffs], None)
        self.may_stop = True
        self._earlier = dict(sorted(values.items(), key=lambda item: rank(item[1], seat), reverse=True))
        return self._earlier

    def _outcomes(self, state: Any, move: str, turns: int) -> list[tuple[float, Position, Draws]]:
        rules, seat = self.rules, self.rules.turn(state)

        def step() -> Position:
            self.nodes += 1
            after = rules.play(state, move)
            outcome = rules.outcome(after)
            if turns == 1 and not outcome and rules.turn(after) != seat:
                return Position(move, after, None, (), self.evaluation(after))
            return Position(move, after, outcome, tuple(self.candidates(after)))

        if self.may_stop and ((self.limit and self.nodes > self.limit) or self.turn.expired()):
            raise OutOfBudget
        if turns > 1:
            return self.dice.outcomes(step)
        # A move often rolls the next seat's dice, which the evaluation does not look at. One roll then serves for all.
        self._horizons += 1
        if self._horizons % RECHECK and not all(self._roll_matters.values()):
            with drawing_from(dice := RandomDice(self.dice.draws, self._random)):
                position = step()
            draws = len(dice.draws) - len(self.dice.draws)
            if position.estimate and not (draws and self._roll_matters.get(draws, True)):
                return [(1.0, position, {})]
        outcomes = self.dice.outcomes(step)
        rolled, estimates = outcomes[0][2], [after.estimate for _, after, _ in outcomes]
        if rolled and any(estimates):
            differ = any(estimate != estimates[0] for estimate in estimates)
            self._roll_matters[len(rolled)] = differ or self._roll_matters.get(len(rolled), False)
        return outcomes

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
            return Value(self.objective.values(position.outcome), 0)
        if position.estimate:
            self.estimated = True
            return Value(position.estimate, None)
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
        for move in position.moves:
            outcomes = self._outcomes(position.state, move, turns)
            if streak > 0 or all(self._passes_turn(after, seat) for _, after, _ in outcomes):
                values.append(self._expected(outcomes, seat, turns, streak))
            else:
                self.cut_streak, complete = True, False
        if not values:
            self.estimated = True
            return Value(self.evaluation(position.state), None)
        best = max(values, key=lambda value: rank(value, seat))
        certain = best.payoffs[seat] >= self.objective.highest or (
            complete and all(value.plies is not None for value in values)
        )
        return best if certain else Value(best.payoffs, None, best.line)

    def _passes_turn(self, position: Position, seat: int) -> bool:
        return position.outcome is not None or self.rules.turn(position.state) != seat


def rank(value: Value, seat: int) -> tuple[float, float]:
    """A sort key. A certain result ranks above an equal expectation, and a quicker result above a slower one."""
    return value.payoffs[seat], float("-inf") if value.plies is None else -value.plies


def expectimax(turn: Turn[Any], evaluation: Evaluation) -> Iterator[Decision]:
    search, random, seat = Search(turn, evaluation), Random(turn.seed), turn.rules.turn(turn.state)
    noise = NOISE / turn.budget.depth**3 if turn.budget.depth else 0
    bias = {move: noise * random.random() for move in search.candidates(turn.state)}
    turns, streak = 1, 2 if (turn.budget.depth or 2) > 1 else 1
    while turns <= DEEPEST and not search.is_spent:
        before = search.nodes
        try:
            values = search.root_values(turns, streak, list(bias))
        except OutOfBudget:
            return
        best = next(iter(values))
        is_won = bool(values[best].plies) and values[best].payoffs[seat] >= search.objective.highest
        if not is_won:
            best = max(values, key=lambda move: values[move].payoffs[seat] + bias[move])
        yield _decision(search.objective, best, values, seat, search_note(turns, search.nodes))
        if search.cut_streak and streak < LONGEST_STREAK and not is_won and len(values) > 1:
            streak *= 2
            continue
        # Each turn multiplies the work by about as much as the last. Do not begin one if two moves would be too many.
        expected = (search.nodes - before) ** ((turns + 1) / turns) * 2 / len(values)
        if is_won or not search.estimated or (search.limit and expected > 2 * search.limit):
            return
        turns += 1


def search_note(turns: int, nodes: int) -> Note:
    text = f"Weighed the odds of each roll over {nodes:,} positions, {plural(turns, 'turn')} ahead."
    return Note(label="expectimax", text=text, data={"depth": turns, "nodes": nodes})


def _decision(objective: Objective, best: str, values: dict[str, Value], seat: int, note: Note) -> Decision:
    scores = {move: objective.score(value.payoffs[seat]) for move, value in values.items()}
    score, plies = scores[best], values[best].plies
    note = evolve(note, score=score, line=(best,), decisive=True)
    ranked = sorted(values, key=lambda move: (move != best, -scores[move]))
    summary = objective.proof(score, plies) if plies else objective.expectation(score)
    return decision_from(
        [Finding(line=(move,), score=scores[move]) for move in ranked], summary=summary, notes=[note]
    )
