"""Reading Sanmill's PGN, PlayOK's records and move lists. One reader takes all three, even from one file."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any, TextIO

from attrs import evolve

from minigames import Transcript, Variation
from minigames.pgn import GameText, Line, ParsedGame, read_games, replay, transcript_of

from ..rules.board import EMPTY, SEATS, Board, takeable
from ..rules.fen import Setup
from ..rules.geometry import INDEX
from ..rules.movetext import parse
from ..rules.notation import read_setup
from ..rules.rules import FULL_BOARD
from ..rules.variants import Variant
from .replay import Reader, place_variations
from .starts import start_of
from .variant_tags import has_custom_rules, possible_variants

DERIVED = ("fen", "setup", "flying", "plycount")
"""Tags that are not kept. Sanmill's PlyCount counts each capture as a move."""
FULL_BOARD_NOTICE = "the board is full, which is a draw here, but a loss for White under Sanmill's own rules"


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    return read_games(stream, skip, _transcript)


def _transcript(source: GameText) -> Transcript:
    game, lettered = parse(source)
    tags = {name.lower(): value.strip() for name, value in game.tags.items()}
    options, board, line = _first_reading(game, tags)
    if has_custom_rules(tags):
        title = board.state.variant.title
        game.notices.insert(
            0, f"it has custom rules that the file does not give; all of its moves are legal in {title}"
        )
    if (board.state.to_move - board.plies) % 2 == 0:  # White began
        game.notices += _numbering_notices(game, lettered)

    outcome, stated, play_on = board.outcome, game.stated_outcome(), board.play_on
    if outcome == FULL_BOARD:
        if game.result() != "1/2-1/2":
            game.notices.append(FULL_BOARD_NOTICE)
    elif stated and outcome and outcome.payoffs == (0.5, 0.5) != stated.payoffs:
        outcome, play_on = None, board.plies  # nobody claimed the draw
    derived = [name for name in game.tags if name.lower() in DERIVED]
    transcript = transcript_of(game, line, outcome, options | {"play_on": play_on}, derived=derived)
    from_sanmill = tags.get("site") == "Sanmill"
    computers = tuple(
        seat
        for seat, name in enumerate(transcript.players)
        if seat in transcript.computers or (from_sanmill and name == "AI")
    )
    return evolve(transcript, computers=computers)


def _first_reading(game: ParsedGame, tags: Mapping[str, str]) -> tuple[dict[str, Any], Reader, Variation]:
    """The game under the first variant that allows it. If none does, the fault is that of the one that got furthest."""
    flying = tags.get("flying", "").lower() not in ("false", "no", "off", "0")
    variants, written = possible_variants(tags, game.source), game.main_line
    first_number = game.source.number_before(min(written.offsets, default=0)).rstrip(".")
    faults: list[tuple[int, ValueError]] = []
    for variant in variants:
        notices: list[str] = []
        try:
            setup, game.main_line = _setup(tags.get("fen", ""), variant, written, notices)
            options, rules = start_of(setup, flying, notices)
        except ValueError as error:
            faults.append((-1, game.source.tag_error("FEN", str(error))))
            continue
        board = Reader(rules, first_number=int(first_number or 1))
        place_variations(game.source, game.main_line, board.state.to_move)
        try:
            line = replay(game, board)
        except ValueError as error:
            faults.append((board.plies, error))
            continue
        if faults:
            cause = f"{variants[0].title} does not allow it ({faults[0][1]})"
            notices.insert(
                0, f"no Variant tag names its rules, and it is read as {variant.title} because {cause}"
            )
        game.notices[:0] = notices
        return options, board, line
    raise max(faults, key=itemgetter(0))[1]


def _setup(fen: str, variant: Variant, line: Line, notices: list[str]) -> tuple[Setup, Line]:
    """Where the game begins, and its moves from there. A capture that is due in the FEN is made before that."""
    setup = read_setup(fen, variant) if fen else Setup(Board.empty(variant))
    if not (setup.capture_due and line.words and line.words[0].startswith("x")):
        return setup, line
    board, taken = setup.board, line.words[0][1:]
    if taken not in takeable(board, 1 - board.to_move):
        raise ValueError(f"{SEATS[board.to_move]} cannot take {taken[:20]} in that position")
    points = board.points[: INDEX[taken]] + EMPTY + board.points[INDEX[taken] + 1 :]
    notices.append(f"it begins in the middle of a turn, so it is read from after x{taken}")
    caption = f"{SEATS[board.to_move]} has just taken {taken}."
    comments = [*line.comments.get(0, ()), caption, *(f"${mark}" for mark in line.marks.get(1, ()))]
    rest = evolve(
        line,
        words=line.words[1:],
        offsets=line.offsets[1:],
        comments={ply - 1: said for ply, said in line.comments.items() if ply > 1}
        | {0: comments + line.comments.get(1, [])},
        marks={ply - 1: marks for ply, marks in line.marks.items() if ply > 1},
        variations={max(ply - 1, 0): branches for ply, branches in line.variations.items()},
    )
    after = evolve(board, points=points, to_move=1 - board.to_move)
    return Setup(after, move_number=setup.move_number + board.to_move), rest


def _numbering_notices(game: ParsedGame, lettered: bool) -> list[str]:
    """While men are placed, a move that is missing swaps the sides and leaves the rest legal. Its numbers show it."""
    source, line = game.source, game.main_line
    numbers = [source.number_before(offset) for offset in line.offsets]
    numbers = [number if lettered or number.endswith(".") else "" for number in numbers]
    if all(numbers):
        return []
    for ply, number in enumerate(numbers):
        if number and number.endswith("...") != bool(ply % 2):
            return [
                f"line {source.line_at(line.offsets[ply])}: {number} {line.words[ply]} is read as "
                f"{SEATS[ply % 2]}'s move, so a move may be missing before it"
            ]
    return []
