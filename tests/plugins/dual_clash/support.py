"""Positions and games for Dual Clash's tests."""

from itertools import product
from typing import get_args

from attrs import evolve

from minigames import Chance, structure
from minigames_dual_clash import GAME
from minigames_dual_clash.rules.options import Adjacency, Options, Resolution, Walls
from minigames_dual_clash.rules.rules import DualClash, split

RESOLUTIONS, ADJACENCIES = get_args(Resolution), get_args(Adjacency)
MODES = [{"resolution": r, "adjacency": a} for r, a in product(RESOLUTIONS, ADJACENCIES)]
DIRECT = {"resolution": "direct_transfer"}
BALANCED = GAME.presets[0].options


def mode_id(mode):
    return "-".join(mode.values())


def rules_for(**options):
    return DualClash(structure(options, Options))


def position(rows, *, turns_played=0, **options):
    """Rules and a state on a 7x7 board. `rows` are the bottom ones, and may stop short."""
    given = [row.ljust(7, ".") for row in rows.split()]
    rules = rules_for(size=7, position="/".join(["." * 7] * (7 - len(given)) + given), **options)
    return rules, evolve(rules.start(0), turns_played=turns_played)


def after(rules, state, *moves):
    for move in moves:
        state = rules.play(state, rules.parse(state, move))
    return state


def random_options(seed):
    chance = Chance(seed, 1)
    return {
        "size": 7 + chance.below(3),
        "players": 2 + chance.below(3),
        "gravity": bool(chance.below(2)),
        "bombs": bool(chance.below(5)),
        "walls": chance.choice(get_args(Walls)),
    }


def random_rule_set(seed):
    """Classic, Balanced, or some other mix of their options."""
    chance = Chance(seed, 3)
    mixed = {
        "ration": chance.below(6),
        "compensation": bool(chance.below(2)),
        "tie_break": bool(chance.below(2)),
    }
    return ({}, BALANCED, mixed)[seed % 3]


def random_game(rules, seed):
    """Each state and its move. Rare actions come often, yet placements come enough to fill the board."""
    chance, state = Chance(seed, 2), rules.start(seed)
    while moves := rules.moves(state):
        actions = sorted({split(move)[0] for move in moves})
        action = chance.choice(actions) if chance.below(5) == 0 else ""
        move = chance.choice([move for move in moves if split(move)[0] == action])
        yield state, move
        state = rules.play(state, move)
