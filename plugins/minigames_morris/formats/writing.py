"""Writing Sanmill's PGN, PlayOK's records and move lists."""

import re

from attrs import evolve

from minigames import Transcript
from minigames.pgn import RulesBoard, tags_of, write_game

from ..rules.board import Board
from ..rules.fen import write_fen
from ..rules.movetext import NUMBERED_POINTS
from ..rules.options import Options
from ..rules.rules import Morris
from ..rules.variants import NINE
from .variant_tags import PLAYOK_GAME_TYPE, PLAYOK_MORRIS

_NUMBERS = {point: number for number, point in NUMBERED_POINTS.items()}


class _NumberedBoard(RulesBoard):
    def write_move(self, move: str) -> str:
        return re.sub("[a-g][1-7]", lambda point: _NUMBERS[point[0]], super().write_move(move))


def write_pgn(transcript: Transcript) -> str:
    rules = _rules(transcript)
    tags = {name: value for name, value in _tags(transcript, rules).items() if name.lower() != "gametype"}
    tags.setdefault("Variant", NINE.title)
    if tags["Site"] == "PlayOK":  # with that exact tag, Sanmill expects numbered points
        tags["Site"] = "playok.com"
    return write_game(transcript, _board(rules), tags)


def write_playok(transcript: Transcript) -> str:
    rules = _rules(transcript)
    if rules.start(0) != Board.empty(rules.variant):
        raise ValueError("PlayOK's records begin from the empty board")
    tags = _tags(transcript, rules)
    if rules.variant == NINE:
        tags.pop("Variant", None)
    if "gametype" not in map(str.lower, tags):
        tags["GameType"] = PLAYOK_GAME_TYPE if rules.variant == NINE else PLAYOK_MORRIS
    return write_game(evolve(transcript, annotations=(), clocks=()), _NumberedBoard(rules), tags)


def write_moves(transcript: Transcript) -> str:
    """A line for each pair of moves, as Sanmill copies them. Only an unusual start or rule needs tags."""
    rules = _rules(transcript)
    tags = _setup_tags(rules) and {"Variant": NINE.title} | _setup_tags(rules)
    text = write_game(
        evolve(transcript, annotations=(), clocks=()),
        _board(rules),
        tags,
    )
    header, gap, moves = text.rstrip().rpartition("\n\n")
    return header + gap + re.sub(r" (?=[0-9]+\.)", "\n", moves.replace("\n", " ")) + "\n\n"


def _rules(transcript: Transcript) -> Morris:
    return Morris(evolve(Options(**transcript.options), play_on=0))


def _board(rules: Morris) -> RulesBoard:
    return RulesBoard(rules, first_number=rules.first_move_number)


def _tags(transcript: Transcript, rules: Morris) -> dict[str, str]:
    return tags_of(transcript, {"FEN": "", "SetUp": ""} | _setup_tags(rules))


def _setup_tags(rules: Morris) -> dict[str, str]:
    """The tags for whatever is unusual about the rules and the start."""
    start = rules.start(0)
    tags = {} if rules.variant == NINE else {"Variant": rules.variant.title}
    if start != Board.empty(rules.variant):
        plies = 2 * (rules.first_move_number - 1)
        tags |= {"FEN": write_fen(start, plies, over=rules.outcome(start) is not None), "SetUp": "1"}
    return tags if rules.flying else tags | {"Flying": "false"}
