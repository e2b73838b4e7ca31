"""Weighing several moves for a review, a hint or the analysis board."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from minigames import Alternative, Decision, Turn

from ..board import Board
from .kernel.endings import UNKNOWN
from .kernel.search import MAX_DEPTH
from .kernel.table import WIN
from .searches import Finding, Searcher
from .words import evaluation, purpose


def analyse(turn: Turn[Board]) -> Iterator[Decision]:
    """Yields each depth that is finished. A draw is worth nothing to either side here."""
    moves = list(dict.fromkeys(turn.among or turn.rules.moves(turn.state)))
    wanted = len(moves) if turn.among else turn.lines
    proofs: dict[str, Finding] = {}
    earlier: list[Finding] = []
    with Searcher(turn) as searcher:
        searcher.search.contempt = 0
        for findings in searcher.deepening.results(
            partial(_best_few, searcher, moves, wanted, proofs), MAX_DEPTH
        ):
            certain = [
                found
                for found in findings
                if found.proven or found.drawn or searcher.outcome_after(found.move)
            ]
            estimates = [found for found in findings if found not in certain]
            ranked = sorted(certain + _averaged(estimates, earlier), key=lambda found: -found.score)
            yield _decision(searcher, ranked[: turn.lines], every_move=not turn.among)
            is_solved = searcher.entry(turn.state) != UNKNOWN and not estimates
            if is_solved or all(found.proven for found in findings) or len(certain) == len(moves):
                return
            earlier = estimates


def _best_few(
    searcher: Searcher, moves: list[str], wanted: int, proofs: dict[str, Finding], depth: int
) -> list[Finding] | None:
    """The best moves, which are put first, or None if the search has stopped.

    The rest are only shown to be no better. A proven result goes into `proofs` and is not searched again, since a
    selective search might not find it again.
    """
    searcher.depth = depth
    best: list[Finding] = []
    for move in moves:
        floor = best[-1].score if len(best) == wanted else -WIN
        if found := proofs.get(move) or searcher.weigh(move, floor):
            best = sorted([*best, found], key=lambda one: -one.score)[:wanted]
            if found.proven:
                proofs[move] = found
        elif searcher.search.stopped:
            return None
    moves[:] = dict.fromkeys([*(found.move for found in best), *moves])
    return best


def _averaged(estimates: list[Finding], earlier: list[Finding]) -> list[Finding]:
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


def _evaluation(found: Finding, seat: int) -> str:
    return "drawn" if found.drawn else evaluation(found.score, seat)


def _decision(searcher: Searcher, findings: list[Finding], *, every_move: bool) -> Decision:
    best, *others = findings
    seat, decision = searcher.board.to_move, searcher.decision(best)
    idea = purpose(searcher.rules, searcher.board, best.move).idea
    if best.proven and best.score > 0:
        idea = "You can win at once." if best.score == WIN - 1 else "You have a forced win."
    elif best.proven and every_move:
        idea = "Your opponent has a forced win, so hold out for as long as you can."
    elif best.drawn and every_move:
        idea = f"The game is drawn with best play. {idea}"
    alternatives = tuple(
        Alternative(
            move=other.move,
            score=searcher.payoff(other),
            line=searcher.line(other),
            evaluation=_evaluation(other, seat),
        )
        for other in others
    )
    return evolve(
        decision,
        alternatives=alternatives,
        line=decision.notes[0].line,
        evaluation=_evaluation(best, seat),
        depth=searcher.depth,
        idea=idea,
    )
