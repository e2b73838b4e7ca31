"""A PGN file's games as transcripts."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TextIO

from minigames import Transcript

from ..options import LONGEST_GAME
from ..position import Position, read_fen, set_up
from ..starts import options_for, possible_starts
from .replay import Replay
from .results import (
    ENDING,
    ENDING_TAGS,
    STANDARD_RESULTS,
    UNKNOWN_RESULTS,
    ending_of,
    payoffs_of,
    standard_result,
    stated_outcome,
)
from .splitting import GameText, split_games
from .syntax import Line, ParsedGame

SIDES = ("White", "Black")
# The values of the Variant tag, in small letters and without spaces or punctuation.
STANDARD_VARIANTS = ("standard", "chess", "normal", "classical")
UNNAMED_VARIANTS = ("", "fromposition")
_CHESS960 = re.compile(r"(?:chess)?960|(?:fischerr?andom|freestyle)(?:chess)?(?:960)?|frc|wildfr")

DIAGRAM_START = set_up("")[0]
"""Stands in for a position that no game can have."""

_DATE = re.compile(r"([0-9]{4})(?:[-./](0?[1-9]|1[0-2])(?:[-./](0?[1-9]|[12][0-9]|3[01]))?)?(?![0-9])")


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    """After it has refused a game, the iterator goes on with the next."""
    return map(_transcript, islice(split_games(stream), skip, None))


def _transcript(source: GameText) -> Transcript:
    game = ParsedGame(source)
    tags = game.tags
    start, notices, replay = _replay(game)
    moves = replay.main_line.moves
    notices += (*game.notices, *replay.notices)

    result = _result(game)
    stated = stated_outcome(result, tags.get("Termination", "").strip())
    # Over the board a draw must be claimed, so real games go on past one, and may even be won in one.
    passed = [ply for ply in replay.drawn_at if ply < len(moves) or (stated and stated.payoffs != (0.5, 0.5))]
    play_on = min(passed[-1] + 1, LONGEST_GAME) if passed else 0
    on_board = replay.outcome(play_on)
    outcome = on_board or stated
    contradicted = bool(on_board and stated and on_board.payoffs != stated.payoffs)
    if on_board and contradicted:
        notices += (f"Its result is given as {result}, although its moves end in {on_board.reason}.",)
    elif stated and moves and not (on_board or game.marker or tags.get("PlyCount") == str(len(moves))):
        notices += (f"Its moves do not end with the {result} of its Result tag, so some may be missing.",)

    kept = {name: value for name, value in tags.items() if not _is_derived(name, value)}
    if result and result != standard_result(outcome):
        kept["Result"] = result
    if tags.get("FEN", "").strip() and start is DIAGRAM_START:
        kept["FEN"] = tags["FEN"]
    if any(name in kept for name in ENDING_TAGS):
        kept[ENDING] = ending_of(moves, outcome)
    return Transcript(
        moves=moves,
        options={**options_for(start), "play_on": play_on},
        players=tuple(_known(tags, side) for side in SIDES),
        computers=tuple(seat for seat, side in enumerate(SIDES) if tags.get(f"{side}Type") == "program"),
        outcome=outcome,
        result=result if contradicted or result not in (*STANDARD_RESULTS, *UNKNOWN_RESULTS) else "",
        event=_known(tags, "Event"),
        date=_date(tags),
        tags=kept,
        annotations=replay.main_line.annotations,
        notices=notices,
        line=source.line_at(),
        verified=True,
    )


def _replay(game: ParsedGame) -> tuple[Position, tuple[str, ...], Replay]:
    """The game from the first start that allows its moves."""
    refusals = []
    for start, notices in _starts(game):
        try:
            return start, notices, Replay(game, start)
        except ValueError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _starts(game: ParsedGame) -> list[tuple[Position, tuple[str, ...]]]:
    variant, fen = game.tags.get("Variant", "").strip(), game.tags.get("FEN", "")
    name = re.sub(r"[\W_]", "", variant.lower())
    chess960 = bool(name and _CHESS960.fullmatch(name))
    if not chess960 and name not in (*STANDARD_VARIANTS, *UNNAMED_VARIANTS):
        raise game.source.error(
            f"it is a game of {variant[:40]}, and only standard chess and Chess960 can be read"
        )
    try:
        read_fen(fen, chess960=True)
    except ValueError as error:
        raise game.source.error(f"in its FEN tag, {error}") from None
    try:
        return list(possible_starts(fen, chess960=None if name in UNNAMED_VARIANTS else chess960))
    except ValueError as error:
        if game.main_line.words and _result(game) not in UNKNOWN_RESULTS:
            raise game.source.error(f"in its FEN tag, {error}") from None
        _keep_as_diagram(game, fen)
        return [(DIAGRAM_START, (f"In its FEN tag, {error}. It is kept as comments, with no moves.",))]


def _keep_as_diagram(game: ParsedGame, fen: str) -> None:
    """A study's chapter may show a position that no game can have, such as the pawns alone."""
    line, caption = game.main_line, f"Diagram: {fen}"
    comments = [caption, *(comment for comment in line.comments.get(0, []) if comment != caption)]
    if line.words:
        comments.append(" ".join(game.source.text[line.offsets[0] : line.end].split()))
    game.main_line = Line(start=line.start, end=line.end, comments={0: comments})


def _result(game: ParsedGame) -> str:
    """The result in the file's words. The tag can say more than the standard allows after the moves."""
    tag, marker = game.tags.get("Result", ""), game.marker or ""
    if tag in UNKNOWN_RESULTS:
        return marker or tag
    if tag in STANDARD_RESULTS and payoffs_of(marker) not in (None, STANDARD_RESULTS[tag]):
        raise game.source.error(f"its Result tag says {tag}, but its moves end with {marker}")
    return tag


def _is_derived(name: str, value: str) -> bool:
    """Whether a tag is written afresh from the rest of the transcript."""
    if name in ("WhiteType", "BlackType"):
        return value == "program"
    return name in (*SIDES, "Result", "FEN", "SetUp")


def _known(tags: Mapping[str, str], name: str) -> str:
    value = tags.get(name, "").strip()
    return "" if value == "?" else value


def _date(tags: Mapping[str, str]) -> str:
    """As much of the day as is known, such as `1972-07` for `1972.07.??`."""
    for name in ("Date", "UTCDate"):
        if (found := _DATE.match(tags.get(name, "").strip())) and int(found[1]):
            return "-".join(part.zfill(2) for part in found.groups() if part)
    return ""
