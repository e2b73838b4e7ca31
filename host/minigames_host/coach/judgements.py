"""Turns the coach's scores into a judgement of a move, using only what its lines show."""

from attrs import evolve

from minigames import plural

from ..play.match import Match
from ..storage.reviews import Judgement, MoveReview
from .lines import Ply, line_from
from .searches import Weighed, is_proved
from .weighing import Verdict

STEPS: dict[Judgement, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
"""The fall in the mover's expected payoff for each judgement. These are lichess's thresholds."""
PROOF_STEPS: dict[Judgement, float] = {"blunder": 0.0706, "mistake": 0.0246, "inaccuracy": 0}
"""The same where a proved win is let go or a proved loss allowed. On lichess's curve, these are 7 and 10 pawns."""
DIGITS = 4
TRUSTED_PLIES = 12
"""The end of a longer line has hardly been searched, unless it is a proof."""


def judge(match: Match, ply: int, verdict: Verdict) -> MoveReview:
    """The move need not be the one that was made at `ply`."""
    best, played, verified = verdict
    reviewed = MoveReview(
        move=played.move,
        best_score=_rounded(best.score),
        score=_rounded(played.score),
        evaluation=played.evaluation,
    )
    if not verified or not reviewed.loss or best.move == played.move:
        return reviewed
    steps = PROOF_STEPS if best.score == 1 or played.score == 0 else STEPS
    judgement = next((name for name, step in steps.items() if reviewed.loss >= step), None)
    line, better = _shown_line(match, ply, played), _shown_line(match, ply, best)
    if not (judgement and line and better):
        return reviewed
    moves, better_moves = (tuple(one.move for one in plies) for plies in (line, better))
    own_words = match.analyst.criticise(match.observe(ply, match.mover(ply)), moves, better_moves)
    reason = own_words or _plain_reason(match, reviewed, line, better)
    article = "An" if judgement == "inaccuracy" else "A"
    return evolve(
        reviewed,
        judgement=judgement,
        better=better_moves,
        refutation=moves[1:],
        reason=reason,
        comment=f"{article} {judgement}: it {reason}. Better was {better[0].text}.",
    )


def _shown_line(match: Match, ply: int, weighed: Weighed) -> list[Ply]:
    return line_from(match, ply, weighed.line if is_proved(weighed.score) else weighed.line[:TRUSTED_PLIES])


def _rounded(score: float | None) -> float | None:
    """Round a score, but never to 0 or 1, which would mean a proof."""
    if score is None or score in (0, 1):
        return score
    return min(max(round(score, DIGITS), 10.0**-DIGITS), 1 - 10.0**-DIGITS)


def _plain_reason(match: Match, reviewed: MoveReview, line: list[Ply], better: list[Ply]) -> str:
    """A reason that applies to any game."""
    seat = line[0].number.seat
    ending, missed = _payoff_at_end(match, line, seat), _payoff_at_end(match, better, seat)
    replies = sum(ply.number.seat not in match.team_of(seat) for ply in line)
    if ending == 0 and reviewed.score == 0:
        if not replies:
            return "loses at once" if len(line) == 1 else "leads to a loss"
        if len(line) == 2:
            return f"loses at once to {line[1].text}"
        return f"allows a forced win in {plural(replies, 'move')}"
    if reviewed.best_score == 1:
        own_moves = sum(ply.number.seat == seat for ply in better)
        return f"misses a win in {plural(own_moves, 'move')}" if missed == 1 else "lets a forced win go"
    if reviewed.score == 0:
        return "leads to a forced loss"
    fall = (
        f"lowers {match.rules.seats[seat]}'s chances from {reviewed.best_score:.0%} to {reviewed.score:.0%}"
    )
    return f"allows {line[1].text}, and {fall}" if len(line) > 1 and line[1].number.seat != seat else fall


def _payoff_at_end(match: Match, line: list[Ply], seat: int) -> float | None:
    """None unless the line ends the game."""
    with match.installed.plugin.guard("its rules"):
        outcome = None if line[-1].after is None else match.rules.outcome(line[-1].after)
        return outcome.payoffs[seat] if outcome else None
