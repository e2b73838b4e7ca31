"""Files of positions, one to a line, as Sanmill's FEN or as seven rows."""

from collections.abc import Iterator
from typing import TextIO

from attrs import evolve

from minigames import Transcript, read_lines

from ..rules.fen import write_fen
from ..rules.notation import read_rule_fields, read_setup, rule_fields
from ..rules.options import Options
from ..rules.rules import QUIET_DRAW, QUIET_LIMIT, Morris
from ..rules.variants import NINE, VARIANTS, Variant
from .starts import start_of

LONGEST_LINE = 4096


def read(stream: TextIO, skip: int) -> Iterator[Transcript]:
    return read_lines(stream, skip, _transcript, longest=LONGEST_LINE)


def write(transcript: Transcript) -> str:
    """The position after the last move."""
    rules = Morris(Options(**transcript.options))
    board = rules.start(transcript.seed)
    plies = 2 * (rules.first_move_number - 1) + board.to_move + len(transcript.moves)
    for move in transcript.moves:
        board = rules.play(board, rules.parse(board, move))
    fen = write_fen(board, plies, over=rules.outcome(board) is not None)
    return f"{fen}{rule_fields(rules.variant, rules.flying)}\n"


def _transcript(text: str) -> Transcript:
    """Sanmill's FEN does not name its rules, so only its men and its phase can rule the usual ones out."""
    named, flying = read_rule_fields(text)
    variants, refusals = [named] if named else list(VARIANTS.values()), []
    for variant in variants:
        try:
            game = _under(variant, text, flying is not False)
        except ValueError as refusal:
            refusals.append(refusal)
            continue
        if not refusals:
            return game
        notice = (
            f"it names no variant and cannot be {NINE.title}, so it is read as {variant.title}; "
            f"a field such as variant:{variants[-1].id} at its end would settle that"
        )
        return evolve(game, notices=(notice, *game.notices))
    raise refusals[0]


def _under(variant: Variant, text: str, flying: bool) -> Transcript:
    setup = read_setup(text, variant)
    drawn = setup.over and setup.quiet_plies >= QUIET_LIMIT
    notices: list[str] = []
    options, rules = start_of(setup, flying, notices)
    outcome = rules.outcome(rules.start(0))
    if drawn and not outcome:
        outcome, notices = QUIET_DRAW, []
    elif setup.over and not outcome:
        notices.append("the FEN says that the game is over but not how, so it is left open")
    return Transcript(moves=(), options=options, outcome=outcome, notices=tuple(notices), verified=True)
