"""A game's rules joined to a model: all that practice and play ask about states, dice and endings."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from operator import attrgetter
from random import Random
from typing import Any

from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from ..kit import DiceRules
from ..rules.dice import Draws, EveryRoll, drawing_from
from ..rules.rules import Outcome, Rules, defines, teams_of
from ..search.objective import objective_of
from ..search.survey import checked_outcome
from .design import Design
from .inputs import Array, as_rows
from .kernel.readers import Encoder
from .kernel.search import Search
from .moves import Choices, MoveParts
from .networks import Network, Weights

LOWEST_BITS, HIGHEST_BITS = 0, (1 << 64) - 1
ROLLS_AGAIN = 16
"""Rules that draw more often than this for one move may be rolling again after a tie, which fixed dice never break."""
OBJECTS_BETWEEN_COLLECTIONS = 500_000
"""A tree has no cycles, and to look for them in it would take half of a search's time."""

Ending = tuple[Sequence[float], bool] | None
"""The values at the end of a game or a deal, and whether the game is over."""
Roll = tuple[float, Any, Ending, Draws]


@cache
def _threads() -> Any:
    return ThreadpoolController()


@contextmanager
def undisturbed() -> Iterator[None]:
    """Holds NumPy to one core, since the matrices are too small to share out, and puts off garbage collection."""
    thresholds = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with _threads().limit(limits=1):
            yield
    finally:
        gc.set_threshold(*thresholds)


class FixedDice:
    """Every new draw gives the same bits, so that nothing about a real roll reaches the network."""

    def __init__(self) -> None:
        self.known: Draws = {}
        self.bits = LOWEST_BITS
        self.fresh = 0
        """How many new draws there have been since it was set to 0."""

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        if (bits := self.known.get((key, index))) is not None:
            return bits
        self.fresh += 1
        return self.bits if self.fresh <= ROLLS_AGAIN else Random(self.fresh).getrandbits(64)

    def play(self, rules: Rules[Any], state: Any, move: str, bits: int) -> Any:
        """They must be the source of `Chance`. Afterwards, `fresh` says whether the move rolled."""
        self.bits, self.fresh = bits, 0
        return rules.play(state, move)


def viewpoint_of(rules: Rules[Any], field: str) -> Callable[[Any], int]:
    """Gives the seat from which the network looks at a state."""
    return attrgetter(field) if field else rules.turn


def encoder_for(rules: Rules[Any], design: Design) -> Encoder:
    features = rules.features if defines(rules, "features") and len(design.feature_schema) > 1 else None
    return Encoder(design.schema, design.feature_schema, rules.observe if design.observes else None, features)


class LearnedGame:
    def __init__(self, rules: Rules[Any], network: Network, random: Random) -> None:
        self.rules, self.network, self.design, self.random = rules, network, network.design, random
        self.objective, self.encoder = objective_of(rules), encoder_for(rules, network.design)
        self.parts, self.fixed_dice = MoveParts.of(network.design), FixedDice()
        teams = teams_of(rules)
        self.sides = [
            next(n for n, team in enumerate(teams) if seat in team) for seat in range(len(rules.seats))
        ]
        self.viewpoint = viewpoint_of(rules, self.design.viewpoint_field)
        self.prior = rules.prior if defines(rules, "prior") else None
        self.frame = self._frame()
        """Gives a state's base and scale, unless the outputs are payoffs. A value is `base + scale * output`."""

    def _frame(self) -> Callable[[Any], tuple[float, float]] | None:
        """What is settled already need not be learned: the score so far, the stake, or the standing before a deal."""
        design, rules, objective = self.design, self.rules, self.objective
        if design.is_bounded:
            return None
        if design.score_field:
            score = attrgetter(design.score_field)
            zero, one = (objective.values(Outcome.solo(points, ""))[0] for points in (0, 1))
            return lambda state: (zero + (one - zero) * score(state), design.unit)
        if design.method == "secrets" and objective.deal_end:
            return lambda state: (objective.standing_values(state)[rules.turn(state)], design.unit)
        if defines(rules, "forfeit_stake"):
            seats = range(design.seats)
            return lambda state: (
                0.5,
                design.unit * min([rules.forfeit_stake(state, seat) for seat in seats]),
            )
        return lambda state: (0.5, design.unit)

    def ending(self, state: Any, move: str, after: Any) -> Ending:
        if outcome := checked_outcome(self.rules, after):
            return self.objective.values(outcome), True
        deal_end = self.objective.deal_end
        return (values, False) if deal_end and (values := deal_end(state, move, after)) else None

    def reward(self, state: Any, move: str, after: Any) -> Sequence[float] | None:
        """As `ending`, but the margin of a win counts too, since it tells a learner more than the result alone."""
        if self.rules.outcome(after):
            return self.objective.playout_values(after)
        return self.objective.deal_end(state, move, after) if self.objective.deal_end else None

    def abandoned(self, state: Any) -> Sequence[float]:
        """The values of a game that has gone on for too long: a draw, or the score so far."""
        if self.design.score_field and self.frame:
            return self.frame(state)[:1]
        return self.objective.playout_values(state)

    def afterstate(self, state: Any, move: str) -> tuple[Any, Any, Ending, bool, list[Roll] | None]:
        """For a game with dice: the afterstate; the same after another roll, if only what they agree on counts; its
        ending; and whether that is certain. Where there is no afterstate, it gives the outcomes of the roll last.
        """
        rules, dice, mode = self.rules, self.fixed_dice, self.design.dice
        if isinstance(rules, DiceRules) and mode == "thrown":
            after = rules.apply(state, move)
            is_open = after.dice.thrown and not self.objective.deal_end
            return (
                after,
                None,
                None if is_open else self.ending(state, move, after),
                not after.dice.thrown,
                None,
            )
        after = dice.play(rules, state, move, LOWEST_BITS)
        ending = self.ending(state, move, after)
        if not dice.fresh or mode == "fixed":
            return after, None, ending, not dice.fresh, None
        if mode == "agreed" and ending is None:
            return after, dice.play(rules, state, move, HIGHEST_BITS), None, False, None
        return None, None, None, False, self.rolls(state, move, dice.known)

    def rolls(self, state: Any, move: str, known: Draws) -> list[Roll]:
        """Each different outcome of a move: its probability, its state, its ending and all the draws so far."""
        dice, rules = EveryRoll(known, self.random), self.rules

        def step() -> tuple[Any, Ending, tuple[str, ...]]:
            after = rules.play(state, move)
            # Some rules roll only as they list the moves.
            return (
                after,
                self.ending(state, move, after),
                tuple(rules.moves(after)) if self.design.moves_roll else (),
            )

        with drawing_from(dice):
            outcomes = dice.outcomes(step)
        rolls: dict[Any, Roll] = {}
        for probability, (after, ending, moves), draws in outcomes:
            try:
                same = rolls.get(key := (after, moves))
            except TypeError:  # a state need not be hashable
                same = rolls.get(key := (len(rolls), ()))
            rolls[key] = (
                (same[0] + probability, *same[1:]) if same else (probability, after, ending, known | draws)
            )
        return list(rolls.values())

    def judge(
        self, weights: Weights, rows: bytes, packed: Sequence[bytes] = ()
    ) -> tuple[Array, Choices, Array]:
        """The outputs for some rows, and the policy's probability for each of their `packed` moves."""
        values, logits = self.network.outputs(weights, as_rows(rows, self.encoder.width))
        choices = Choices(packed)
        return values, choices, choices.probabilities(logits)

    def answer(self, weights: Weights, search: Search) -> None:
        """Have the network judge all that a search is waiting for."""
        rows = search.waiting_rows()
        if not rows:
            search.answer([], [])
        elif self.design.has_policy:
            values, _, priors = self.judge(weights, rows, list(map(self.parts.packed, search.listed)))
            search.answer(values.ravel().tolist(), priors.tolist())
        else:
            search.answer(
                self.network.outputs(weights, as_rows(rows, self.encoder.width))[0].ravel().tolist(), []
            )
