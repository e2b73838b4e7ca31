"""The five levels of a trained game. They import NumPy only when they are asked to think."""

from collections.abc import Callable, Iterator
from functools import partial
from math import exp, log
from typing import TYPE_CHECKING, Any

from attrs import evolve

from minigames import Budget, Decision, Level, Turn, ladder
from minigames.opponents.strength import at_strength, neighbours

from .trained_files import Calibration, MeasuredScale

if TYPE_CHECKING:
    from minigames.learning import Model

LEVEL_SECONDS = 1.8
"""The cap on a level of fixed work."""
WARM_UP = Budget(nodes=1)
NEAREST_TO_PROOF = 1e-4


def trained_levels(
    scale: MeasuredScale, calibration: Calibration, model: Callable[[], "Model"]
) -> tuple[Level, ...]:
    nodes = {rung.rating: rung.nodes for rung in scale.rungs}
    novice, apprentice, journeyman, master = (
        Budget(nodes=nodes[neighbours(list(nodes), rating)[1]], seconds=LEVEL_SECONDS)
        for rating in scale.levels[:-1]
    )
    ratings: dict[str, int] = {}
    levels = ladder(
        partial(_think, scale, calibration, model, ratings),
        novice,
        apprentice,
        journeyman,
        master,
        Budget(),
        review_nodes=scale.review_nodes,
        ratings=scale.levels if scale.is_measured else (None,) * len(scale.levels),
        any_strength=not scale.is_rough,
        prepare=partial(_prepare, model, {}),
    )
    ratings.update(zip((level.id for level in levels), scale.levels, strict=True))
    return levels


def calibrated(score: float, calibration: Calibration) -> float:
    """A proved result stays as it is, and nothing else becomes one."""
    if score in (0, 1) or calibration.slope == 1:
        return score
    middle = log_odds(calibration.mean_payoff)
    lead = middle + calibration.slope * (log_odds(score) - middle)
    return min(max(1 / (1 + exp(-lead)), NEAREST_TO_PROOF), 1 - NEAREST_TO_PROOF)


def log_odds(chance: float) -> float:
    chance = min(max(chance, NEAREST_TO_PROOF), 1 - NEAREST_TO_PROOF)
    return log(chance / (1 - chance))


def _prepare(model: Callable[[], "Model"], ready: dict[str, object], turn: Turn[Any]) -> None:
    """The first search builds the network and studies the rules, so it is made off the clock."""
    from minigames.learning import think

    loaded = model()
    if ready.get("rules") is not turn.rules:
        list(think(evolve(turn, budget=WARM_UP), loaded))
        ready["rules"] = turn.rules


def _think(
    scale: MeasuredScale,
    calibration: Calibration,
    model: Callable[[], "Model"],
    ratings: dict[str, int],
    turn: Turn[Any],
) -> Iterator[Decision]:
    from minigames.learning import Handicap, think
    from minigames.search.objective import objective_of

    handicap, strength = Handicap(), turn.strength or ratings.get(turn.opponent, scale.levels[-1])
    if strength < scale.levels[-1]:
        table = {
            rung.rating: (
                Budget(nodes=rung.nodes),
                Handicap(overlooked_share=float(rung.overlooked_share), noise=float(rung.noise)),
            )
            for rung in scale.rungs
        }
        weakened, at_level = at_strength(evolve(turn, strength=strength), table)
        if not turn.lines:
            turn, handicap = weakened, at_level
    words = objective_of(turn.rules).expectation
    for decision in think(turn, model(), handicap):
        if decision.score is None:
            yield decision
            continue
        score = calibrated(decision.score, calibration)
        yield evolve(
            decision,
            score=score,
            summary=decision.summary.replace(words(decision.score), words(score)),
            notes=tuple(
                evolve(note, score=score) if note.score == decision.score else note for note in decision.notes
            ),
            alternatives=tuple(
                evolve(other, score=calibrated(other.score, calibration)) for other in decision.alternatives
            ),
        )
