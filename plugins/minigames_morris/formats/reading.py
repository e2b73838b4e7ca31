"""Reading Sanmill's PGN, PlayOK's records and move lists. One reader takes all three, even from one file."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple, TextIO

from attrs import evolve

from minigames import Outcome, Transcript

from ..board import EMPTY, SEATS, Board, takeable
from ..fen import Setup
from ..geometry import INDEX
from ..movetext import WrittenLine, read_movetext, read_result
from ..notation import read_setup
from ..rules import FULL_BOARD, Morris
from ..tokens import Token, fault, read_tag, split_games
from ..variants import Variant
from .replay import PlayedLine, Replay
from .starts import start_of
from .tags import DERIVED, FORFEITS, PAYOFFS
from .variant_tags import has_custom_rules, possible_variants

FULL_BOARD_NOTICE = "the board is full, which is a draw here, but a loss for White under Sanmill's own rules"


class Reading(NamedTuple):
    """A game's moves, as one variant's rules take them."""

    options: dict[str, Any]
    rules: Morris
    written: WrittenLine
    played: PlayedLine
    notices: list[str]


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    return map(_transcript, islice(split_games(stream), skip, None))


def _transcript(tokens: list[Token]) -> Transcript:
    tags: dict[str, str] = {}
    lines: dict[str, int] = {}
    for token in tokens:
        if token.kind == "tag":
            name, tags[name] = read_tag(token)
            lines[name.lower()] = token.line
    known = {name.lower(): value.strip() for name, value in tags.items()}
    variants = possible_variants(known, lines)
    options, rules, written, played, notices = _first_reading(variants, tokens, known, lines)
    if has_custom_rules(known):
        title = rules.variant.title
        notices.insert(
            0, f"it has custom rules that the file does not give; all of its moves are legal in {title}"
        )

    result = _result(read_result(known.get("result", "")), written.result, notices)
    claimed = _claimed_outcome(result, known.get("termination", ""))
    outcome, play_on = rules.outcome(played.end), played.play_on
    if outcome == FULL_BOARD:
        if result != "1/2-1/2":
            notices.append(FULL_BOARD_NOTICE)
    elif claimed and outcome and outcome.payoffs == PAYOFFS["1/2-1/2"] != claimed.payoffs:
        outcome, play_on = None, len(played.moves)  # nobody claimed the draw
    contradicted = bool(outcome and claimed and outcome.payoffs != claimed.payoffs)
    if outcome and contradicted and outcome != FULL_BOARD:
        notices.append(f"its result is {result}, although {outcome.reason}")
    own_words = result if contradicted or result not in PAYOFFS else ""
    kept = {name: value for name, value in tags.items() if name.lower() not in {*DERIVED, "result"}}
    return Transcript(
        moves=played.moves,
        options=options | {"play_on": play_on},
        players=tuple(_named(known.get(side.lower(), "")) for side in SEATS),
        computers=tuple(seat for seat, side in enumerate(SEATS) if _is_program(known, side.lower())),
        outcome=outcome or claimed,
        date=_date(known.get("date", "")),
        tags=kept | {"Result": own_words} if own_words else kept,
        annotations=played.annotations,
        event=_named(known.get("event", "")),
        result=own_words,
        notices=tuple(notices),
        line=written.line,
        verified=True,
    )


def _first_reading(
    variants: list[Variant], tokens: list[Token], tags: Mapping[str, str], lines: Mapping[str, int]
) -> Reading:
    """The game under the first variant that allows it. If none does, the fault is that of the one that got furthest."""
    flying = tags.get("flying", "").lower() not in ("false", "no", "off", "0")
    faults: list[tuple[int, ValueError]] = []
    for variant in variants:
        written = read_movetext(tokens)  # afresh, because reading it changes it
        if not (tags or written.moves or written.result):
            raise fault(written.line, "there are neither tags nor moves")
        notices: list[str] = []
        try:
            options, rules = start_of(_setup(tags.get("fen", ""), variant, written, notices), flying, notices)
        except ValueError as error:
            faults.append((-1, fault(lines["fen"], error)))
            continue
        notices += _numbering_notices(written, rules.start(0))
        replay = Replay(rules, notices)
        try:
            played = replay.play(written, rules.start(0))
        except ValueError as error:
            faults.append((replay.moves_played, error))
            continue
        if faults:
            cause = f"{variants[0].title} does not allow it ({faults[0][1]})"
            notices.insert(
                0, f"no Variant tag names its rules, and it is read as {variant.title} because {cause}"
            )
        return Reading(options, rules, written, played, notices)
    raise max(faults, key=itemgetter(0))[1]


def _setup(fen: str, variant: Variant, written: WrittenLine, notices: list[str]) -> Setup:
    """Where the game begins. A capture that is due in the FEN is made there, if the moves begin with it."""
    if not fen:
        return Setup(Board.empty(variant))
    setup = read_setup(fen, variant)
    if setup.capture_due and written.moves and written.moves[0].text.startswith("x"):
        capture, board = written.moves.pop(0), setup.board
        taken = capture.text[1:]
        if taken not in takeable(board, 1 - board.to_move):
            raise ValueError(f"{SEATS[board.to_move]} cannot take {taken[:20]} in that position")
        points = board.points[: INDEX[taken]] + EMPTY + board.points[INDEX[taken] + 1 :]
        written.comments += [f"{SEATS[board.to_move]} has just taken {taken}.", *capture.comments]
        lost = ", whose variations are left out" if capture.variations else ""
        notices.append(f"it begins in the middle of a turn, so it is read from after {capture.text}{lost}")
        return Setup(evolve(board, points=points, to_move=1 - board.to_move))
    return setup


def _numbering_notices(written: WrittenLine, start: Board) -> list[str]:
    """While men are placed, a move that is missing swaps the sides and leaves the rest legal. Its numbers show it."""
    if start.to_move or all(move.number for move in written.moves):
        return []
    for ply, move in enumerate(written.moves):
        if move.numbered_seat == 1 - ply % 2:
            return [
                f"line {move.line}: {move.number} {move.text} is read as {SEATS[ply % 2]}'s move, "
                "so a move may be missing before it"
            ]
    return []


def _result(tag: str, ending: str, notices: list[str]) -> str:
    """The Result tag, or else the result after the moves. It is empty for an unfinished game."""
    tag, ending = ("" if result in ("*", "?") else result for result in (tag, ending))
    if tag in PAYOFFS and ending and tag != ending:
        notices.append(f"its Result tag says {tag}, but its moves end with {ending}; the tag is kept")
    return tag or ending


def _claimed_outcome(result: str, termination: str) -> Outcome | None:
    if result in FORFEITS:
        return Outcome(payoffs=FORFEITS[result], reason="forfeit")
    if result not in PAYOFFS:
        return None
    if re.search(r"\btime", termination.lower()):
        return Outcome(payoffs=PAYOFFS[result], reason="time")
    usual = "agreement" if result == "1/2-1/2" else "resignation"
    reason = usual if termination.lower() in ("", "?", "normal") else termination
    return Outcome(payoffs=PAYOFFS[result], reason=reason)


def _named(value: str) -> str:
    return "" if value in ("?", "-") else value


def _is_program(tags: Mapping[str, str], side: str) -> bool:
    from_sanmill = tags.get("site") == "Sanmill" and tags.get(side) == "AI"
    return from_sanmill or tags.get(f"{side}type", "").lower() == "program"


def _date(text: str) -> str:
    """As much of a date as is known. Sanmill writes no leading zeros."""
    match = re.match(r"([0-9]{4})(?![0-9])(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?", text)
    if not match:
        return ""
    year, month, day = match.groups()
    try:
        whole = date(int(year), int(month or 1), int(day or 1)).isoformat()
    except ValueError:
        return ""
    return whole if day else whole[:7] if month else year
