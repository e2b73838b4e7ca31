"""Piskvork's `.psq` files, in which Gomocup publishes its games.

The header is `Piskvorky 20x20, 0:5, 0`: the size, each player's type (0 for a person, or else a program's time
level) and which of the two began. After the moves may come both names, an error code, and Gomocup's `winner,league`.
Gomocup's winner 1 is whoever moved first after the set opening, so the number tells only that the game was decided.
The format has no place for the rules, so a last line of our own may give them: `rule=renju opening=swap2:3:black`.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TextIO

from attrs import evolve

from minigames import Transcript
from minigames.sgf import stated_outcome

from ..rules.coordinates import column_and_row
from .game_info import event_of, player_names, result_to_write, rule_named, score
from .piskvork import DAMAGED_MOVE, ERROR_CODE, MOVE, MOVE_TIMES, PERSON, TIMEOUT, managed_game, move_lines
from .reading import GameText, Line, board_size, read_games, rules_of, split_at_lines
from .seats import OPENING, by_colour, by_seat, swap2_of

PROGRAM_TYPE = 5
"""A program with 1.5 s for a move, the nearest of Piskvork's levels to our own time."""
WINNERS = ("1/2-1/2", "1-0", "0-1")
"""By the number before the league, in the files that are written here."""

_HEADER = re.compile(
    r"piskvorky\s*([0-9]{1,4})\s*x\s*([0-9]{1,4})\b(?:\s*,\s*([0-9]{1,9})\s*:\s*([0-9]{1,9})\s*,\s*([01])\b)?",
    re.IGNORECASE,
)
_SETTINGS = re.compile(
    r"rule\s*=\s*(freestyle|exact|standard|renju)(?:\s+opening\s*=\s*(\S+))?", re.IGNORECASE
)
_WINNER = re.compile(r"([012])\s*,(.*)")


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    games = split_at_lines(file, lambda first, last, line: bool(_HEADER.match(line.text)))
    return read_games(games, skip, _read_game)


def _read_game(game: GameText) -> Transcript:
    first, *lines = game.lines()
    header = _HEADER.match(first.text)
    if not header:
        raise ValueError(f"line {first.number}: a .psq file begins like 'Piskvorky 20x20, 0:0, 0'")
    width, height = int(header[1]), int(header[2])
    if width != height:
        raise ValueError(f"line {first.number}: the board must be square, not {width}x{height}")
    size = board_size(width, first.number)
    moves = move_lines(lines)
    trailer = lines[len(moves) :]
    settings = _SETTINGS.fullmatch(trailer[-1].text) if trailer else None
    names, code, tags, notices = _trailer(trailer[:-1] if settings else trailer)
    if settings and settings[2]:
        tags[OPENING] = settings[2]

    # Release 0.1 put the board's centre in place of the types. Only its files have nothing after the moves.
    types = [int(header[group] or 0) if trailer else 0 for group in (3, 4)]
    written_here = types == [0 if name.startswith(PERSON) else PROGRAM_TYPE for name in names]
    decided = not written_here and tags.get("Result") in WINNERS[1:]
    if decided:
        del tags["Result"]
    if header[5] == "1":
        names, types = names[::-1], types[::-1]
    transcript = managed_game(
        moves,
        line=game.line,
        size=size,
        origin=1,
        names=names,
        code=code,
        decided=decided,
        tags=tags,
        rule_name=settings[1] if settings else _league(tags.get("Event", "")),
        notices=notices,
    )
    people = {seat for seat, name in enumerate(names) if name.lower().startswith(PERSON)}
    return by_seat(
        evolve(transcript, computers=tuple(seat for seat in (0, 1) if types[seat] and seat not in people))
    )


def _league(event: str) -> str:
    """The event, if it is one of Gomocup's leagues, which are named after their rules."""
    match = re.fullmatch(r"(?i)(freestyle|fastgame|standard|renju|swap|caro)[0-9_ -]*", event)
    return match[1] if match else ""


def _trailer(lines: list[Line]) -> tuple[list[str], str, dict[str, str], list[str]]:
    """The names, the error code, the tags and the notices from the lines that follow the moves."""
    names = [line.text for line in takewhile(lambda line: not ERROR_CODE.fullmatch(line.text), lines)]
    after_code = len(names) + 1
    code = lines[len(names)].text if len(names) < len(lines) else ""
    tags = {}
    if len(names) == 2 and after_code < len(lines) and (winner := _WINNER.fullmatch(lines[after_code].text)):
        tags["Result"] = WINNERS[int(winner[1])]
        if league := winner[2].strip():
            tags["Event"] = league
        lines = lines[:after_code] + lines[after_code + 1 :]
    if any(MOVE.fullmatch(line.text) for line in lines):
        notice = f"The moves end at line {lines[0].number}, as in Piskvork. Those after it were left out."
        return names if tags else [], "", tags, [notice]
    return names if len(names) == 2 else [], code, tags, []


def write(transcript: Transcript) -> str:
    transcript = by_colour(transcript)
    rules = rules_of(transcript)
    size = rules.size
    first, second = (PROGRAM_TYPE if seat in transcript.computers else 0 for seat in (0, 1))
    lines = [f"Piskvorky {size}x{size}, {first}:{second}, 0"]
    times = re.findall("-?[0-9]+", transcript.tags.get(MOVE_TIMES, ""))
    if len(times) != len(transcript.moves):
        times = ["0"] * len(transcript.moves)
    for move, time in zip(transcript.moves, times, strict=True):
        column, row = column_and_row(move, size)
        lines.append(f"{column + 1},{row + 1},{time}")
    for seat, name in enumerate(player_names(transcript)):
        lines.append(_program(name) if seat in transcript.computers else f"{PERSON}{name or seat + 1}")
    lines.append(TIMEOUT if transcript.outcome and transcript.outcome.termination == "time" else "-1")
    if outcome := stated_outcome(result_to_write(transcript)):
        lines.append(f"{WINNERS.index(score(outcome))},{event_of(transcript)}")
    if swap2 := swap2_of(transcript):
        lines.append(f"rule={rules.rule} opening={swap2}")
    elif rules.rule != (rule_named(_league(event_of(transcript) if outcome else "")) or "freestyle"):
        lines.append(f"rule={rules.rule}")
    return "\n".join(lines) + "\n"


def _program(name: str) -> str:
    """A program's name, which must not pass for a move, an error code, a header or a person."""
    mistakable = DAMAGED_MOVE.match(name) or _HEADER.match(name) or ERROR_CODE.fullmatch(name)
    if not name or mistakable or name.lower().startswith(PERSON):
        return f"pbrain-{name or 'unknown'}"
    return name
