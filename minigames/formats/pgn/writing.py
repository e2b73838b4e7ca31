"""A transcript as PGN."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol, Self

from attrs import evolve

from ..annotations import Annotation
from ..format import Transcript
from .reading import SEATS
from .results import ENDING, ENDING_TAGS, STANDARD_RESULTS, ending_of, payoffs_of, score, standard_result
from .splitting import BRACE_COMMENT, TAG_NAME
from .syntax import tag_spelling

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
TERMINATIONS = {"time": "time forfeit", "abandonment": "abandoned", "abort": "abandoned"}
LINE_WIDTH = 79

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")


class MoveWriter(Protocol):
    """A board on which a transcript's moves are played."""

    def branch(self) -> Self:
        """A copy on which to play a variation."""

    def move_number(self) -> str:
        """The number of the next move, such as `12.` or `12...`."""

    def write_move(self, move: str) -> str:
        """Play a move, and return it as the file spells it."""


def tags_of(transcript: Transcript, own: Mapping[str, str], seats: Sequence[str] = SEATS) -> dict[str, str]:
    """The usual tags, then the game's `own`, then any that were imported. An empty one of `own` is left out."""
    outcome, kept = transcript.outcome, _kept_tags(transcript)
    if transcript.event:
        kept.setdefault("Event", transcript.event)
    if transcript.date:
        kept.setdefault("Date", ".".join([*transcript.date.split("-"), "??", "??"][:3]))
    if transcript.time_control:
        seconds, increment = (f"{part:.3f}".rstrip("0").rstrip(".") for part in transcript.time_control)
        kept["TimeControl"] = seconds if increment == "0" else f"{seconds}+{increment}"
    if outcome and outcome.termination in TERMINATIONS:
        kept.setdefault("Termination", TERMINATIONS[outcome.termination])
    tags = {name: kept.get(name, unknown) for name, unknown in ROSTER.items()}
    tags |= {seat: name or "?" for seat, name in zip(seats, [*transcript.players, *[""] * 8], strict=False)}
    tags["Result"] = kept.get("Result", score(outcome))
    tags |= {name: value for name, value in own.items() if value}
    tags |= {f"{seats[seat]}Type": "program" for seat in transcript.computers}
    return tags | {name: value for name, value in kept.items() if name not in tags and name not in own}


def write_game(transcript: Transcript, board: MoveWriter, tags: Mapping[str, str]) -> str:
    """The tags, the moves from where `board` stands, with their annotations and clock times, and the result."""
    # Other programs read only the four standard results after the moves. To them `0-0` is castling.
    result = _kept_tags(transcript).get("Result")
    marker = result if result and result in (*STANDARD_RESULTS, "*") else standard_result(transcript.outcome)
    words = _words(board, transcript.moves, _with_clocks(transcript))
    tag_lines = [_tag_line(name, value) for name, value in tags.items() if re.fullmatch(TAG_NAME, name)]
    return "\n".join([*tag_lines, "", *_wrapped([*words, marker]), "", ""]).lstrip("\n")


def _kept_tags(transcript: Transcript) -> dict[str, str]:
    """The tags that were imported, less what they said of an end that has changed since."""
    kept = {tag_spelling(name): value for name, value in transcript.tags.items()}
    if ENDING in kept:
        has_lapsed = kept.pop(ENDING) != ending_of(transcript.moves, transcript.outcome)
    else:
        has_lapsed = bool(transcript.outcome and "Result" in kept and not payoffs_of(kept["Result"]))
    return {name: value for name, value in kept.items() if not (has_lapsed and name in ENDING_TAGS)}


def _tag_line(name: str, value: str) -> str:
    text = _CONTROLS.sub(" ", value).replace("\n", " ").replace("\t", " ")
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _with_clocks(transcript: Transcript) -> Iterable[Annotation]:
    annotations = {annotation.ply: annotation for annotation in transcript.annotations}
    for ply, seconds in enumerate(transcript.clocks, 1):
        minutes, tenths = divmod(round(max(seconds, 0) * 10), 600)
        fraction = f".{tenths % 10}" if tenths % 10 else ""
        command = f"[%clk {minutes // 60}:{minutes % 60:02}:{tenths // 10:02}{fraction}]"
        annotation = annotations.get(ply, Annotation(ply=ply))
        if not any("[%clk" in comment for comment in annotation.comments):
            annotations[ply] = evolve(annotation, comments=(*annotation.comments, command))
    return annotations.values()


def _words(board: MoveWriter, moves: Sequence[str], annotations: Iterable[Annotation]) -> Iterator[str]:
    """The words of a line and of its variations. A move and its number are one word."""
    by_ply = {annotation.ply: annotation for annotation in annotations}
    if 0 in by_ply:
        yield from map(_comment, by_ply[0].comments)
    interrupted = True
    for ply, move in enumerate(moves, 1):
        annotation = by_ply.get(ply)
        before = board.branch() if annotation and annotation.variations else board
        number, word = board.move_number(), board.write_move(move)
        yield f"{number} {word}" if interrupted or not number.endswith("...") else word
        interrupted = bool(annotation and (annotation.comments or annotation.variations))
        if annotation:
            yield from (f"${mark}" for mark in annotation.marks)
            yield from map(_comment, annotation.comments)
            for variation in annotation.variations:
                yield from ("(", *_words(before.branch(), variation.moves, variation.annotations), ")")


def _comment(text: str) -> str:
    """PGN has no way to write a closing brace in a comment. A line that would pass for a new game is indented."""
    comment = "{ " + _CONTROLS.sub(" ", text).replace("}", ")") + " }"
    return comment if re.fullmatch(BRACE_COMMENT, comment) else comment.replace("\n[", "\n [")


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """A comment is never broken, since readers keep the line ends in it."""
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > LINE_WIDTH:
            yield line
            line = ""
        line = f"{line} {word}" if line else word
    yield line
