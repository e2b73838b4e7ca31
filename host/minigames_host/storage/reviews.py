"""A finished review as it is stored with its game, and as annotations for export."""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen

from minigames import Annotation, Variation

Judgement = Literal["inaccuracy", "mistake", "blunder"]

GLYPHS: dict[Judgement, int] = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
"""PGN's numeric annotation glyphs."""


@frozen(kw_only=True)
class MoveReview:
    """What the coach made of one move. Scores are the payoffs that the mover could expect."""

    move: str
    best_score: float | None = None
    """Before the move, with best play. None if the coach gave no score."""
    score: float | None = None
    """After the move."""
    evaluation: str = ""
    """`score` as the game's players write it."""
    judgement: Judgement | None = None
    better: tuple[str, ...] = ()
    """With a judgement: the coach's move, and the play after it."""
    refutation: tuple[str, ...] = ()
    """With a judgement: the best play after the move that was made."""
    reason: str = ""
    """With a judgement: words to follow the move, such as "allows mate in 3"."""
    comment: str = ""
    """With a judgement: all of it in sentences."""

    def __attrs_post_init__(self) -> None:
        if not all(score is None or 0 <= score <= 1 for score in (self.best_score, self.score)):
            raise ValueError("a review's scores must be from 0 to 1")
        if self.judgement and (not self.better or self.loss is None):
            raise ValueError("a review's judgement needs its scores and a better move")

    @property
    def loss(self) -> float | None:
        if self.best_score is None or self.score is None:
            return None
        return max(0.0, self.best_score - self.score)


@frozen(kw_only=True)
class Review:
    coach: str
    """The id of the opponent that made it. Empty for the game's own coach."""
    moves: tuple[MoveReview, ...]

    def is_of(self, moves: Sequence[str]) -> bool:
        return [reviewed.move for reviewed in self.moves] == list(moves)


def with_review(annotations: Sequence[Annotation], review: Review | None) -> tuple[Annotation, ...]:
    """Each judgement becomes a mark, a comment, and variations for the better move and the refutation."""
    by_ply = {annotation.ply: annotation for annotation in annotations}
    moves = review.moves if review else ()
    for ply, reviewed in enumerate(moves, 1):
        own = by_ply.get(ply, Annotation(ply=ply))
        if not reviewed.judgement or reviewed.comment in own.comments:
            continue
        lines = [reviewed.better]
        followed = tuple(later.move for later in moves[ply : ply + len(reviewed.refutation)])
        if reviewed.refutation != followed:
            lines.append((reviewed.move, *reviewed.refutation))
        has_move_mark = any(1 <= mark <= 6 for mark in own.marks)
        by_ply[ply] = evolve(
            own,
            comments=(*own.comments, reviewed.comment),
            marks=own.marks if has_move_mark else (GLYPHS[reviewed.judgement], *own.marks),
            variations=(*own.variations, *(Variation(moves=line) for line in lines)),
        )
    return tuple(by_ply[ply] for ply in sorted(by_ply))
