"""What `gomoku-httpd` and `pbrain-minigames` need to run the AI without the host."""

import random
from collections import deque
from importlib.metadata import version

from minigames import Budget, Decision, Turn

from ..ai.opponent import think
from ..rules.options import Options, Rule
from ..rules.points import point_names
from ..rules.rules import Board, Gomoku

VERSION = version("minigames")


def decide(turn: Turn[Board], radius: int = 2) -> Decision:
    """The AI's final decision."""
    return deque(think(turn, radius=radius), maxlen=1)[0]


def fresh_seed() -> int:
    """Neither protocol carries a seed, and a client should not meet the same game every time."""
    return random.getrandbits(63)


def warm_up(size: int, *, renju: bool = False) -> None:
    """Has the AI build its tables now, so that the first move does not pay for them."""
    wanted: tuple[Rule, ...] = ("renju",) if renju else ("freestyle", "exact")
    for rule in wanted:
        rules = Gomoku(Options(size=size, rule=rule))
        board = rules.start(0)
        for point in point_names(size)[:3]:
            board = rules.play(board, point)
        decide(Turn(rules=rules, state=board, opponent="grandmaster", budget=Budget(depth=1)))
