"""What `.psq` and `.rec` files share: a move on each line, and the ways in which a manager ends a game."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from attrs import evolve

from minigames import Outcome, Transcript

from ..rules.coordinates import point_at
from .game_info import AS_RECORDED, checked_game, outcome_on_the_board
from .reading import Line, PlacedMove, place

PERSON = "homo-"
"""Piskvork takes any name that does not begin with this for a program to run."""
MOVE_TIMES = "move times"
FINISHED, TIMEOUT, FAILURE = "0", "15", "-2"
"""Piskvork's error codes. After the last two, the side to move has lost."""
LAST_POINTS = 25
"""Piskvork calls a game drawn when this many points are left."""

MOVE = re.compile(r"(-?[0-9]{1,10})\s*,\s*(-?[0-9]{1,10})(?:\s*,\s*(-?[0-9]+))?[\s,]*")
DAMAGED_MOVE = re.compile(r"\W?\d+[\s,;.\"]+-?\d")
ERROR_CODE = re.compile(r"-?[0-9]+")


def move_lines(lines: Sequence[Line]) -> list[Line]:
    """The lines at the start that are moves, or were meant to be."""
    return list(takewhile(lambda line: DAMAGED_MOVE.match(line.text), lines))


def managed_game(
    lines: Sequence[Line],
    *,
    line: int,
    size: int,
    origin: int,
    names: Sequence[str],
    code: str,
    tags: Mapping[str, str],
    notices: Sequence[str],
    decided: bool = False,
    rule_name: str = "",
) -> Transcript:
    """The game whose moves are `lines`, in which the top left point is `origin,origin`.

    Unless the board decides it, the side to move has lost if the game is `decided`, or its error `code` says so, or
    the last move was illegal. A file with no code may have been cut short, so there such a move is refused.
    """
    moves: list[PlacedMove] = []
    times = []
    for move in lines[: size * size + 1]:  # a list of this length must hold an illegal move
        where, match = place(*move), MOVE.fullmatch(move.text)
        if not match:
            raise ValueError(f"{where} is not a move, which is written x,y or x,y,milliseconds")
        point = point_at(int(match[1]) - origin, int(match[2]) - origin, size)
        if code and move is lines[-1] and (not point or point in dict(moves)):
            decided, notices = True, [*notices, f"The illegal last move was left out: {where}."]
        elif not point:
            last = size - 1 + origin
            raise ValueError(f"{where} is off the board, which runs from {origin},{origin} to {last},{last}")
        else:
            moves.append((point, where))
            times.append((match[3] or "0")[:12])
    if any(time != "0" for time in times):
        tags = {**tags, MOVE_TIMES: " ".join(times)}
    players = [re.sub(rf"(?i)^{PERSON}([12]$)?", "", name) for name in names]
    game = checked_game(
        moves, line=line, size=size, tags=tags, rule_name=rule_name, players=players, notices=notices
    )
    outcome = game.outcome
    if not outcome and (decided or code in (TIMEOUT, FAILURE)):
        outcome = Outcome.win(1 - len(moves) % 2, AS_RECORDED)
    if not outcome and code == FINISHED and len(moves) >= size * size - LAST_POINTS > 0:
        outcome = Outcome.draw(AS_RECORDED)
    if outcome and code == TIMEOUT and not outcome_on_the_board(game):
        outcome = evolve(outcome, reason="on time", termination="time")
    return evolve(game, outcome=outcome)
