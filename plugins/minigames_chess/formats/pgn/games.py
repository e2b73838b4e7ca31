"""What Chess adds to a game in PGN: its variant, its start, and the draws that nobody claimed."""

import re
from collections.abc import Iterator
from typing import TextIO

import chess

from minigames import Transcript
from minigames.pgn import GameText, Line, ParsedGame, read_games, replay, tags_of, transcript_of, write_game

from ...rules.movetext import NOTATION
from ...rules.options import LONGEST_GAME, Options
from ...rules.position import Position, read_fen, set_up
from ...rules.rules import Chess
from ...rules.starts import options_for, possible_starts
from .moves import Reader, Writer

# The values of the Variant tag, in small letters and without spaces or punctuation.
STANDARD_VARIANTS = ("standard", "chess", "normal", "classical")
UNNAMED_VARIANTS = ("", "fromposition")
_CHESS960 = re.compile(r"(?:chess)?960|(?:fischerr?andom|freestyle)(?:chess)?(?:960)?|frc|wildfr")


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    return read_games(stream, skip, _transcript)


def write(transcript: Transcript) -> str:
    start = Chess(Options(**transcript.options)).start(transcript.seed)
    diagram = "" if transcript.moves else transcript.tags.get("FEN", "")
    fen = start.fen if start.chess960 or start.fen != chess.STARTING_FEN else diagram
    own = {"Variant": "Chess960"} if start.chess960 else {}
    tags = tags_of(transcript, own | {"SetUp": fen and "1", "FEN": fen})
    return write_game(transcript, Writer(start.board()), tags)


def _transcript(source: GameText) -> Transcript:
    """The game from the first start that allows its moves."""
    game = ParsedGame(source, NOTATION)
    fen, chess960 = game.tags.get("FEN", ""), _names_chess960(game)
    try:
        starts = list(possible_starts(fen, chess960=chess960))
    except ValueError as error:
        return _diagram(game, fen, f"in its FEN tag, {error}")
    refusals = []
    for start, notices in starts:
        try:
            return _played(game, start, notices, ("SetUp", "FEN"))
        except ValueError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _played(
    game: ParsedGame, start: Position, notices: tuple[str, ...], derived: tuple[str, ...]
) -> Transcript:
    board = Reader.of(game, start)
    line = replay(game, board)
    plies = len(line.moves)
    # Over the board a draw must be claimed, so real games go on past one, and may even be won in one.
    stated = game.stated_outcome() if board.drawn_at else None
    passed = [ply for ply in board.drawn_at if ply < plies or (stated and stated.payoffs != (0.5, 0.5))]
    play_on = min(passed[-1] + 1, LONGEST_GAME) if passed else 0
    game.notices[:0] = notices
    options = {**options_for(start), "play_on": play_on}
    return transcript_of(game, line, board.outcome(may_draw=plies >= play_on), options, derived=derived)


def _names_chess960(game: ParsedGame) -> bool | None:
    """What the Variant tag says, if anything. Other variants are refused."""
    variant = game.tags.get("Variant", "").strip()
    name = re.sub(r"[\W_]", "", variant.lower())
    if name in UNNAMED_VARIANTS:
        return None
    if name in STANDARD_VARIANTS or _CHESS960.fullmatch(name):
        return name not in STANDARD_VARIANTS
    raise game.source.tag_error(
        "Variant", f"it is a game of {variant[:40]}, and only standard chess and Chess960 can be read"
    )


def _diagram(game: ParsedGame, fen: str, fault: str) -> Transcript:
    """A study's chapter may show a position that no game can have, such as the pawns alone."""
    line, caption = game.main_line, f"Diagram: {fen}"
    try:
        read_fen(fen, chess960=True)
    except ValueError:
        raise game.source.tag_error("FEN", fault) from None
    if line.words and game.stated_outcome():
        raise game.source.tag_error("FEN", fault)
    comments = [caption, *(comment for comment in line.comments.get(0, []) if comment != caption)]
    if line.words:
        comments.append(game.source.excerpt(line.offsets[0], line.end))
    variations = {0: line.variations.get(0, [])}
    game.main_line = Line(start=line.start, end=line.end, comments={0: comments}, variations=variations)
    notice = f"It is kept as comments, with no moves: {fault}."
    return _played(game, set_up("")[0], (notice,), ("SetUp",))
