"""Reading Sanmill's PGN, PlayOK's records and move lists. One reader takes all three, even from one file."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import islice
from typing import TextIO

from attrs import evolve

from minigames import Outcome, Transcript

from ..board import EMPTY, INDEX, SEATS, Board, takeable
from ..fen import ONLY_NINE
from ..movetext import WrittenLine, read_movetext, read_result
from ..notation import read_setup, settled
from ..options import Options
from ..rules import Morris
from ..tokens import Token, fault, read_tag, split_games
from .positions import setup_notices
from .replay import Replay
from .tags import DERIVED, FORFEITS, PAYOFFS, PLAYOK_GAME_TYPE, VARIANT

STANDARD_VARIANTS = ("", "ninemensmorris", "standard9mm", "standard")
"""Sanmill's name and id for this game, in small letters and with no punctuation."""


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
    notices = _check_variant(known, lines)
    written = read_movetext(tokens)
    if not (tags or written.moves or written.result):
        raise fault(written.line, "there are neither tags nor moves")
    flying = known.get("flying", "").lower() not in ("false", "no", "off", "0")
    try:
        start = _start(known.get("fen", ""), written, notices)
        position = "" if start == Board() else str(start)
        rules = Morris(Options(flying=flying, position=position))
    except ValueError as error:
        raise fault(lines["fen"], error) from None
    notices += _numbering_notices(written, start)
    played = Replay(rules, notices).play(written, start)

    result = _result(read_result(known.get("result", "")), written.result, notices)
    claimed = _claimed_outcome(result, known.get("termination", ""))
    outcome, play_on = rules.outcome(played.end), played.play_on
    if claimed and outcome and outcome.payoffs == PAYOFFS["1/2-1/2"] != claimed.payoffs:
        outcome, play_on = None, len(played.moves)  # nobody claimed the draw
    contradicted = bool(outcome and claimed and outcome.payoffs != claimed.payoffs)
    if outcome and contradicted:
        notices.append(f"its result is {result}, although {outcome.reason}")
    own_words = result if contradicted or result not in PAYOFFS else ""
    kept = {name: value for name, value in tags.items() if name.lower() not in {*DERIVED, "result"}}
    return Transcript(
        moves=played.moves,
        options={"flying": flying, "position": position, "play_on": play_on},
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


def _check_variant(tags: Mapping[str, str], lines: Mapping[str, int]) -> list[str]:
    """Refuse a game that names other rules. Returns a notice if it has rules of its own that it does not name."""
    variant, game_type = tags.get("variant", ""), tags.get("gametype", PLAYOK_GAME_TYPE).replace(" ", "")
    plain = re.sub(r"[\W_]", "", variant.lower())
    if plain not in (*STANDARD_VARIANTS, "custom"):
        raise fault(lines["variant"], f"it is a game of {variant[:40]}, and {ONLY_NINE}")
    if game_type.partition(",")[0] != PLAYOK_GAME_TYPE.partition(",")[0]:
        raise fault(lines["gametype"], f"its GameType is {game_type[:40]}, which is not PlayOK's {VARIANT}")
    if plain == "custom" or not PLAYOK_GAME_TYPE.startswith(game_type):
        return [f"it has custom rules that the file does not give; all of its moves are legal in {VARIANT}"]
    return []


def _start(fen: str, written: WrittenLine, notices: list[str]) -> Board:
    """Where the game begins. A capture that is due in the FEN is made there, if the moves begin with it."""
    if not fen:
        return Board()
    setup = read_setup(fen)
    if setup.capture_due and written.moves and written.moves[0].text.startswith("x"):
        capture, board = written.moves.pop(0), setup.board
        taken = capture.text[1:]
        if taken not in takeable(board, 1 - board.to_move):
            raise ValueError(f"{SEATS[board.to_move]} cannot take {taken[:20]} in that position")
        points = board.points[: INDEX[taken]] + EMPTY + board.points[INDEX[taken] + 1 :]
        written.comments += [f"{SEATS[board.to_move]} has just taken {taken}.", *capture.comments]
        lost = ", whose variations are left out" if capture.variations else ""
        notices.append(f"it begins in the middle of a turn, so it is read from after {capture.text}{lost}")
        return evolve(board, points=points, to_move=1 - board.to_move)
    notices += setup_notices(setup)
    return settled(setup)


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
