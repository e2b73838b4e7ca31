"""A review in words, and as JSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from minigames import plural

from ...coach.lines import line_from, line_text, number_at, numbered_move
from ...coach.summary import Reviewed, accuracy, chances, faulty_plies, turning_points
from ...play.match import Match
from ...play.score_sheet import move_rows
from ...storage.reviews import MoveReview
from .chart import chart

SYMBOLS = {None: "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}
PLURALS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}
PRINTED_PLIES = 12


def judged_move(match: Match, ply: int, reviewed: MoveReview) -> str:
    """Such as `12...Nf6??`."""
    return numbered_move(match, ply) + SYMBOLS[reviewed.judgement]


def correction(match: Match, ply: int, reviewed: MoveReview) -> str:
    article = "an" if reviewed.judgement == "inaccuracy" else "a"
    better = line_from(match, ply, reviewed.better[:1])
    return (
        f"{match.mover_name(ply)}'s {match.described()[ply]} was {article} {reviewed.judgement}: it {reviewed.reason}."
        + (f" Better was {better[0].text}." if better else "")
    )


def judgement_counts(match: Match, moves: Reviewed, seat: int) -> Counter[str]:
    judged = (reviewed for ply, reviewed in enumerate(moves) if reviewed and match.mover(ply) == seat)
    return Counter(reviewed.judgement for reviewed in judged if reviewed.judgement)


def accuracy_text(match: Match, moves: Reviewed, seat: int) -> str:
    value = accuracy(match, moves, seat)
    return "–" if value is None else f"{value:.0f}%"


def review_lines(match: Match, moves: Reviewed) -> Iterator[str]:
    """The whole of a finished review."""
    seat, plies = match.shown_seat or 0, faulty_plies(moves)
    yield f"{match.rules.seats[seat]}'s chances:"
    yield from chart(chances(match, moves, seat), min(len(moves) + 1, 78), 6)
    for ply in plies:
        reviewed = moves[ply]
        assert reviewed
        yield f"{number_at(match, ply).row}. {correction(match, ply, reviewed)}"
        for label, line in (
            ("Refutation", (reviewed.move, *reviewed.refutation)),
            ("Better", reviewed.better),
        ):
            if len(followed := line_from(match, ply, line[:PRINTED_PLIES])) > 1:
                yield f"    {label}: {line_text(followed)}{' …' if line[PRINTED_PLIES:] else ''}"
    if turning := turning_points(match, moves):
        yield f"Turning points: {', '.join(numbered_move(match, ply) for ply in turning)}."
    for seat, name in enumerate(match.rules.seats):
        counts = judgement_counts(match, moves, seat)
        errors = [f"{counts[one]} {one if counts[one] == 1 else many}" for one, many in PLURALS.items()]
        yield f"{name}: accuracy {accuracy_text(match, moves, seat)}, {', '.join(errors)}."
    serious = sum(1 for reviewed in moves if reviewed and reviewed.judgement in ("mistake", "blunder"))
    yield f"{plural(serious, 'mistake')} in {plural(len(move_rows(match, len(moves))), 'move')}."


def review_json(match: Match, coach: str, moves: Reviewed) -> dict[str, Any]:
    return {
        "game": match.game.id,
        "coach": coach or None,
        "seats": list(match.rules.seats),
        "accuracy": [accuracy(match, moves, seat) for seat in range(len(match.rules.seats))],
        "turning_points": turning_points(match, moves),
        "moves": [
            {
                "move": reviewed.move,
                "notation": match.described()[ply],
                "seat": match.mover(ply),
                "best_score": reviewed.best_score,
                "score": reviewed.score,
                "judgement": reviewed.judgement,
                "reason": reviewed.reason or None,
                "better": reviewed.better[0] if reviewed.judgement else None,
                "better_line": reviewed.better if reviewed.judgement else None,
                "refutation": reviewed.refutation if reviewed.judgement else None,
            }
            for ply, reviewed in enumerate(moves)
            if reviewed
        ],
    }
