"""A transcript as PGN."""

import re
from collections.abc import Iterable, Iterator, Sequence

import chess
from attrs import evolve

from minigames import Annotation, Transcript

from ..position import Position
from ..starts import start_of
from .reading import SIDES
from .results import ENDING, ENDING_TAGS, STANDARD_RESULTS, ending_of, standard_result
from .splitting import TAG_NAME

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
LINE_WIDTH = 79

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")


def write(transcript: Transcript) -> str:
    start = start_of(transcript)
    tags = _tags(transcript, start)
    # Other programs read only the four standard results after the moves. To them `0-0` is castling.
    marker = (
        tags["Result"] if tags["Result"] in (*STANDARD_RESULTS, "*") else standard_result(transcript.outcome)
    )
    words = _words(start.board(), transcript.moves, _with_clocks(transcript))
    tag_lines = [_tag_line(name, value) for name, value in tags.items() if re.fullmatch(TAG_NAME, name)]
    return "\n".join([*tag_lines, "", *_wrapped([*words, marker]), "", ""])


def _tags(transcript: Transcript, start: Position) -> dict[str, str]:
    outcome, kept = transcript.outcome, dict(transcript.tags)
    ending = ending_of(transcript.moves, outcome)
    if kept.pop(ENDING, ending) != ending:
        kept = {name: value for name, value in kept.items() if name not in ENDING_TAGS}
    if transcript.event:
        kept.setdefault("Event", transcript.event)
    if transcript.date:
        kept.setdefault("Date", ".".join([*transcript.date.split("-"), "??", "??"][:3]))
    if transcript.time_control:
        seconds, increment = map(_decimal, transcript.time_control)
        kept["TimeControl"] = seconds if increment == "0" else f"{seconds}+{increment}"
        if outcome and "out of time" in outcome.reason:
            kept["Termination"] = "time forfeit"
    tags = {name: kept.pop(name, unknown) for name, unknown in ROSTER.items()}
    tags |= {side: name or "?" for side, name in zip(SIDES, [*transcript.players, "", ""], strict=False)}
    tags["Result"] = kept.pop("Result", standard_result(outcome))
    if start.chess960:
        tags["Variant"] = "Chess960"
    if start.chess960 or start.fen != chess.STARTING_FEN:
        tags |= {"SetUp": "1", "FEN": start.fen}
    elif "FEN" in kept and not transcript.moves:  # a diagram
        tags |= {"SetUp": "1", "FEN": kept["FEN"]}
    tags |= {f"{SIDES[seat]}Type": "program" for seat in transcript.computers}
    derived = {*tags, "SetUp", "FEN"}
    return tags | {name: value for name, value in kept.items() if name not in derived}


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
        annotations[ply] = evolve(annotation, comments=(*annotation.comments, command))
    return annotations.values()


def _decimal(seconds: float) -> str:
    return f"{seconds:.3f}".rstrip("0").rstrip(".")


def _words(board: chess.Board, moves: Sequence[str], annotations: Iterable[Annotation]) -> Iterator[str]:
    """The words of a line and of its variations. The moves are played on `board`."""
    by_ply = {annotation.ply: annotation for annotation in annotations}
    if 0 in by_ply:
        yield from map(_comment, by_ply[0].comments)
    interrupted = True
    for ply, move in enumerate(moves, 1):
        annotation = by_ply.get(ply)
        before = board.copy(stack=False) if annotation and annotation.variations else board
        if board.turn == chess.WHITE or interrupted:
            yield f"{board.fullmove_number}{'.' if board.turn else '...'}"
        yield board.san_and_push(board.parse_uci(move))
        interrupted = bool(annotation and (annotation.comments or annotation.variations))
        if annotation:
            yield from (f"${mark}" for mark in annotation.marks)
            yield from map(_comment, annotation.comments)
            for variation in annotation.variations:
                yield from (
                    "(",
                    *_words(before.copy(stack=False), variation.moves, variation.annotations),
                    ")",
                )


def _comment(text: str) -> str:
    """PGN has no way to write a closing brace in a comment."""
    return "{ " + _CONTROLS.sub(" ", text).replace("}", ")") + " }"


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """A comment is never broken, since readers keep the line ends in it."""
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > LINE_WIDTH:
            yield line
            line = ""
        line = f"{line} {word}" if line else word
    yield line
