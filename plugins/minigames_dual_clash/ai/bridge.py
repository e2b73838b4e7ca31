"""The rules, positions and moves in the kernel's terms."""

from functools import cache, lru_cache

from minigames import Chance

from ..board import BOMBS, COLOURS, EMPTY, GRAY, LINE_BONUS, WALL, Board, cell_index, cell_names
from ..rules.axes import neighbours, transition
from ..rules.explosions import beside, rays
from ..rules.options import Resolution
from ..rules.rules import ACTIONS, BOMB_INTERVAL, DROP, DualClash, join, split
from ..rules.scoring import infection_points, placement_points
from .kernel import board as kernel

CONTENTS = COLOURS + GRAY + EMPTY + WALL + BOMBS
"""What each of the kernel's kinds stands for."""


def transitions(resolution: Resolution) -> list[list[int]]:
    """By seat and kind, what a placement turns a neighbour into."""
    return [[CONTENTS.index(transition(resolution, held, colour)) for held in CONTENTS] for colour in COLOURS]


def kernel_board(rules: DualClash, state: Board) -> kernel.Board:
    kinds = [CONTENTS.index(held) for held in state.cells]
    return kernel.Board(
        _setup(rules),
        kinds,
        state.turns_played,
        list(state.bomb_turns),
        list(state.rations),
        list(state.points),
    )


@cache
def encode(move: str, size: int) -> int:
    action, name = split(move)
    return ACTIONS.index(action) << kernel.ACTION_SHIFT | (cell_index(name, size) if name else 0)


def decode(code: int, size: int) -> str:
    action = ACTIONS[code >> kernel.ACTION_SHIFT]
    return DROP if action == DROP else join(action, cell_names(size)[code & kernel.CELL_MASK])


@lru_cache(maxsize=4)
def _setup(rules: DualClash) -> kernel.Setup:
    options = rules.options
    return kernel.Setup(
        size=options.size,
        seats=options.players,
        neighbours=[list(cells) for cells in neighbours(options.adjacency, options.size)],
        transitions=[kind for kinds in transitions(options.resolution) for kind in kinds],
        beside=[list(cells) for cells in beside(options.size)],
        rays=[list(ray) for four in rays(options.size) for ray in four],
        gravity=options.gravity,
        bomb_limit=rules.bomb_limit,
        bomb_interval=BOMB_INTERVAL,
        line_bonus=LINE_BONUS,
        rationed=bool(options.ration),
        compensation=list(rules.compensation) or [0] * options.players,
        tie_break=options.tie_break,
        placement_points=[placement_points(index, options.size) for index in range(options.size**2)],
        infection_points=[
            infection_points(held, transition(options.resolution, held, colour))
            for colour in COLOURS
            for held in CONTENTS
        ],
        keys=_keys(),
    )


@cache
def _keys() -> list[int]:
    chance = Chance(0)
    return [chance.bits() >> 2 for _ in range(kernel.KEYS)]  # two bits short, so that no sum overflows
