"""PGN, in and out.

python-chess's own reader passes over text that it does not know, which can turn one game into another.
So the text is read here, and every word of a main line must be accounted for.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TextIO

import chess

from minigames import IllegalMove, Outcome, Transcript

from .notation import Case, read_move
from .options import LONGEST_GAME
from .pgn_text import GameText, Word, split_games
from .position import Position, after, draw_by_rule, set_up

SIDES = ("White", "Black")
RESULTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}
STANDARD = ("", "standard", "chess", "normal", "classical", "from position")
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
DERIVED = {"white", "black", "whitetype", "blacktype", "result", "fen", "setup", "variant", "plycount"}
"""Tags that are written afresh from the game, since it may have been played on."""
LINE_WIDTH = 79

_CASE_LOST = re.compile(r"[kqrno]|.*[AC-H][1-8]")


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    for game in islice(split_games(stream), skip, None):
        yield _transcript(game)


def _transcript(game: GameText) -> Transcript:
    tags, words, ending = game.parse()
    known = {name.lower(): value.strip() for name, value in tags.items()}
    if known.get("variant", "").lower() not in STANDARD:
        raise game.error(f"it is a game of {known['variant'][:40]}, and only standard chess can be read")
    if len(words) >= LONGEST_GAME:
        raise game.error(f"it is longer than the limit of {LONGEST_GAME:,} half-moves")
    try:
        start = set_up(known.get("fen", ""))
    except ValueError as error:
        raise game.error(f"in its FEN tag, {error}") from None
    moves, drawn, end = _replay(game, start, words)

    result = _result(game, known.get("result", ""), ending)
    if ending is None and result in RESULTS and not drawn and any(end.board().legal_moves):
        raise game.error(f"it seems cut short: its moves do not end with the {result} of its Result tag")
    # Over the board a draw must be claimed, so real games go on past one, and may even be won in one.
    passed = [ply for ply in drawn if ply < len(moves) or result in ("1-0", "0-1")]
    options = {"position": start.fen} if start.fen != chess.STARTING_FEN else {}
    names = [known.get(side.lower(), "") for side in SIDES]
    stale = DERIVED if result in RESULTS else DERIVED | {"termination"}
    return Transcript(
        moves=tuple(moves),
        options={**options, "play_on": passed[-1] + 1 if passed else 0},
        players=tuple("" if name == "?" else name for name in names),
        computers=tuple(seat for seat in (0, 1) if known.get(f"{SIDES[seat].lower()}type") == "program"),
        outcome=_outcome(result, known.get("termination", "").lower()),
        tags={name: value for name, value in tags.items() if name.lower() not in stale},
    )


def _replay(game: GameText, position: Position, words: list[Word]) -> tuple[list[str], list[int], Position]:
    """The moves, the plies at which the rules would call a draw, and the last position."""
    case = Case.LOST if any(_CASE_LOST.match(word.text) for word in words) else Case.KEPT
    moves, drawn = [], [0] if draw_by_rule(position) else []
    for word in words:
        board = position.board()
        try:
            move = read_move(board, word.text, case)
        except IllegalMove as error:
            place = f"move {board.fullmove_number}{'.' if board.turn else '...'} {word.text[:20]}"
            reason = error if any(board.legal_moves) else "the game is already over"
            raise game.error(f"{place}: {reason}", word.offset) from None
        moves.append(move.uci())
        position = after(position, move)
        if draw_by_rule(position):
            drawn.append(position.plies)
    return moves, drawn, position


def _result(game: GameText, tag: str, ending: str | None) -> str:
    if tag in RESULTS and ending in RESULTS and tag != ending:
        raise game.error(f"its Result tag says {tag}, but its moves end with {ending}")
    return ending if ending and ending in RESULTS else tag


def _outcome(result: str, termination: str) -> Outcome | None:
    if result not in RESULTS:
        return None
    causes = {"time": "time", "abandon": "abandonment", "adjudic": "adjudication"}
    usual = "agreement" if result == "1/2-1/2" else "resignation"
    reason = next((cause for word, cause in causes.items() if re.search(rf"\b{word}", termination)), usual)
    return Outcome(payoffs=RESULTS[result], reason=reason)


def write(transcript: Transcript) -> str:
    board = set_up(transcript.options.get("position", "")).board()
    payoffs = transcript.outcome and tuple(transcript.outcome.payoffs)
    result = next((name for name, paid in RESULTS.items() if paid == payoffs), "*")
    kept = {name: value for name, value in transcript.tags.items() if name.lower() not in DERIVED}
    if transcript.date:
        kept.setdefault("Date", transcript.date.replace("-", "."))
    tags = {name: kept.pop(name, unknown) for name, unknown in ROSTER.items()}
    tags |= {side: name or "?" for side, name in zip(SIDES, [*transcript.players, "", ""], strict=False)}
    tags["Result"] = result
    if board.fen() != chess.STARTING_FEN:
        tags |= {"SetUp": "1", "FEN": board.fen()}
    tags |= {f"{SIDES[seat]}Type": "program" for seat in transcript.computers}
    moves = board.variation_san(chess.Move.from_uci(move) for move in transcript.moves)
    movetext = f"{moves.replace('...', '... ')} {result}".strip()
    lines = textwrap.wrap(movetext, LINE_WIDTH, break_on_hyphens=False)
    return "\n".join([*_tag_lines(tags | kept), "", *lines, "", ""])


def _tag_lines(tags: Mapping[str, str]) -> Iterator[str]:
    for name, value in tags.items():
        if re.fullmatch(r"[A-Za-z0-9_]+", name):
            text = "".join(character if character.isprintable() else " " for character in value)
            escaped = text.replace("\\", "\\\\").replace('"', '\\"')
            yield f'[{name} "{escaped}"]'
