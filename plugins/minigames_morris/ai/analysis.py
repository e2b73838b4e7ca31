"""Weighing several moves for a review, a hint or the analysis board."""

from collections.abc import Iterator

from attrs import evolve

from minigames import Alternative, Decision, Turn

from ..board import Board
from .kernel.search import MAX_DEPTH, WIN
from .searches import Deepening, Finding
from .words import evaluation, purpose


def analyse(turn: Turn[Board]) -> Iterator[Decision]:
    """Yields each depth that is finished. A draw is worth nothing to either side here."""
    moves = list(dict.fromkeys(turn.among or turn.rules.moves(turn.state)))
    wanted = len(moves) if turn.among else turn.lines
    deepest = min(turn.budget.depth or MAX_DEPTH, MAX_DEPTH)
    proofs: dict[str, Finding] = {}
    earlier: list[Finding] = []
    with Deepening(turn, deepest, turn.budget.nodes) as deepening:
        deepening.search.contempt = 0
        for deepening.depth in range(1, deepest + 1):
            findings = _best_few(deepening, moves, wanted, proofs)
            if deepening.search.stopped:
                return
            certain = [found for found in findings if found.proven or deepening.outcome_after(found.move)]
            estimates = [found for found in findings if found not in certain]
            ranked = sorted(certain + _steadied(estimates, earlier), key=lambda found: -found.score)
            yield _decision(deepening, ranked[: turn.lines], every_move=not turn.among)
            if all(found.proven for found in findings) or len(certain) == len(moves):
                return
            earlier = estimates
            moves = list(dict.fromkeys([*(found.move for found in findings), *moves]))


def _best_few(
    deepening: Deepening, moves: list[str], wanted: int, proofs: dict[str, Finding]
) -> list[Finding]:
    """The best moves, in order. The others are only shown to be no better than the last of them.

    A proven result goes into `proofs` and is not searched again, since a selective search might mislay it.
    """
    best: list[Finding] = []
    for move in moves:
        floor = best[-1].score if len(best) == wanted else -WIN
        if found := proofs.get(move) or deepening.weigh(move, floor):
            best = sorted([*best, found], key=lambda one: -one.score)[:wanted]
            if found.proven:
                proofs[move] = found
        elif deepening.search.stopped:
            break
    return best


def _steadied(estimates: list[Finding], earlier: list[Finding]) -> list[Finding]:
    """Average each estimate with that of the depth before, since each favours whoever moved last.

    The order stays that of the deeper search. A move that is new among the best shifts as the best estimate does.
    """
    if not (estimates and earlier):
        return estimates
    before, shift = {found.move: found.score for found in earlier}, earlier[0].score - estimates[0].score
    steadied, ceiling = [], WIN
    for found in estimates:
        ceiling = min(ceiling, round((found.score + before.get(found.move, found.score + shift)) / 2))
        steadied.append(found._replace(score=ceiling))
    return steadied


def _decision(deepening: Deepening, findings: list[Finding], *, every_move: bool) -> Decision:
    best, *others = findings
    seat, decision = deepening.board.to_move, deepening.decision(best)
    idea = purpose(deepening.rules, deepening.board, best.move).idea
    if best.proven and best.score > 0:
        idea = "You can win at once." if best.score == WIN - 1 else "You have a forced win."
    elif best.proven and every_move:
        idea = "Your opponent has a forced win, so hold out for as long as you can."
    alternatives = tuple(
        Alternative(
            move=other.move,
            score=deepening.payoff(other),
            line=deepening.line(other),
            evaluation=evaluation(other.score, seat),
        )
        for other in others
    )
    return evolve(
        decision,
        alternatives=alternatives,
        line=decision.notes[0].line,
        evaluation=evaluation(best.score, seat),
        depth=deepening.depth,
        idea=idea,
    )
