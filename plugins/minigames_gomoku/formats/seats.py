"""Between a game as the host has it, by seat, and as files have it, by colour.

A file holds stones, and gives names and results to Black and White. The host also has Swap2's choice of colour as a
move, and lacks a forbidden stone that ended the game, since that is no legal move.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Self

from attrs import evolve, frozen

from minigames import Annotation, Transcript, Variation

from ..rules.notation import CHOICES
from ..rules.points import point_indices
from ..rules.rules import FIRST_OFFER, SECOND_OFFER
from .reading import replay, rules_of

OPENING = "Opening"
"""The tag that holds a `Swap2` as text, in a transcript by colour."""
FOUL = "foul"
"""The tag that keeps the forbidden point on which a record ended."""


@frozen
class Swap2:
    """Which colour was taken after how many stones. It is written `swap2:3:black`, or `swap2` before the choice."""

    stones: int = SECOND_OFFER
    colour: str = ""

    @classmethod
    def parse(cls, text: str) -> Self | None:
        match = re.fullmatch(r"swap2(?::([35]):(black|white))?", "".join(text.lower().split()))
        if not match:
            return None
        return cls(int(match[1]), match[2]) if match[1] else cls()

    @property
    def chooser(self) -> int:
        return int(self.stones == FIRST_OFFER)

    @property
    def swapped(self) -> bool:
        """Whether the first seat has White."""
        return self.colour == CHOICES[1 - self.chooser]

    def __str__(self) -> str:
        return f"swap2:{self.stones}:{self.colour}" if self.colour else "swap2"


def swap2_of(transcript: Transcript) -> Swap2 | None:
    """The opening of a transcript by colour, if it is Swap2 and the stones bear that out."""
    swap2, stones = Swap2.parse(transcript.tags.get(OPENING, "")), len(transcript.moves)
    return swap2 if swap2 and (stones >= swap2.stones if swap2.colour else stones <= swap2.stones) else None


def by_seat(transcript: Transcript) -> Transcript:
    """A game that was read. One that names Swap2 but not its choice stays a game between the two colours."""
    if not (swap2 := swap2_of(transcript)):
        return transcript
    line = _with_choice(Variation(moves=transcript.moves, annotations=transcript.annotations), swap2, 0)
    if swap2.colour and len(transcript.moves) == swap2.stones:
        line = evolve(line, moves=(*line.moves, swap2.colour))
    return evolve(
        _swapped(transcript) if swap2.swapped else transcript,
        moves=line.moves,
        annotations=line.annotations,
        options={**transcript.options, "opening": "swap2"},
        tags={name: value for name, value in transcript.tags.items() if name != OPENING},
    )


def by_colour(transcript: Transcript) -> Transcript:
    """A game that is to be written. One that was aborted has no result."""
    if transcript.outcome and transcript.outcome.termination == "abort":
        transcript = evolve(transcript, outcome=None)
    if rules_of(transcript).swap2:
        moves = transcript.moves
        swap2 = next((Swap2(ply, move) for ply, move in enumerate(moves) if move in CHOICES), Swap2())
        line = _without_choice(Variation(moves=moves, annotations=transcript.annotations))
        transcript = evolve(
            _swapped(transcript) if swap2.swapped else transcript,
            moves=line.moves,
            annotations=line.annotations,
            clocks=tuple(
                left for move, left in zip(moves, transcript.clocks, strict=False) if move not in CHOICES
            ),
            options={**transcript.options, "opening": "free"},
            tags={**transcript.tags, OPENING: str(swap2)},
        )
    return _with_foul(transcript)


def _with_foul(transcript: Transcript) -> Transcript:
    """The forbidden stone is put back, unless the game has since been taken up again."""
    point, outcome = transcript.tags.get(FOUL, ""), transcript.outcome
    if not (point and outcome and outcome.payoffs[1] == 1):
        return transcript
    rules = rules_of(transcript)
    board = replay(rules, ((move, move) for move in transcript.moves))
    if point in point_indices(rules.size) and board.is_free(point) and rules.foul(board, point):
        return transcript if board.winning_line else evolve(transcript, moves=(*transcript.moves, point))
    return transcript


def _swapped(transcript: Transcript) -> Transcript:
    outcome = transcript.outcome
    return evolve(
        transcript,
        players=(*transcript.players, "")[:2][::-1] if transcript.players else (),
        computers=tuple(sorted(1 - seat for seat in transcript.computers)),
        outcome=outcome and evolve(outcome, payoffs=outcome.payoffs[::-1]),
    )


def _with_choice(line: Variation, swap2: Swap2, before: int) -> Variation:
    """A line that begins after `before` stones. One that replaces the stone after the choice needs none."""
    at = swap2.stones - before
    if at <= 0:
        return line
    annotations = tuple(
        evolve(
            note,
            ply=note.ply + (note.ply > at),
            variations=tuple(_with_choice(other, swap2, before + note.ply - 1) for other in note.variations),
        )
        for note in line.annotations
    )
    choice = (swap2.colour or CHOICES[1],) if at < len(line.moves) else ()
    return Variation(moves=(*line.moves[:at], *choice, *line.moves[at:]), annotations=annotations)


def _without_choice(line: Variation) -> Variation:
    """Comments on the choice go to the stone before it. A file has no place for its marks or alternatives."""

    def stones(moves: Sequence[str]) -> tuple[str, ...]:
        return tuple(move for move in moves if move not in CHOICES)

    annotations = []
    for ply, group in groupby(line.annotations, key=lambda note: len(stones(line.moves[: note.ply]))):
        notes = list(group)
        own = next(
            (note for note in notes if note.ply and stones([line.moves[note.ply - 1]])), Annotation(ply=0)
        )
        comments = tuple(comment for note in notes for comment in note.comments)
        variations = tuple(map(_without_choice, own.variations))
        annotations.append(evolve(own, ply=ply, comments=comments, variations=variations))
    return Variation(moves=stones(line.moves), annotations=tuple(annotations))
