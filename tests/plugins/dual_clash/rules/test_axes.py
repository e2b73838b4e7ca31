"""The two axes are independent of each other, and explosions of both."""

from itertools import product

import pytest
from attrs import evolve

from minigames import parse_cell
from minigames_dual_clash.rules.rules import split
from tests.plugins.dual_clash.support import (
    ADJACENCIES,
    DIRECT,
    MODES,
    RESOLUTIONS,
    random_game,
    random_options,
    rules_for,
)

SEEDS = range(8)
REACH = {
    "orthogonal4": lambda dx, dy: abs(dx) + abs(dy) == 1,
    "orthogonal_plus_diagonal8": lambda dx, dy: max(abs(dx), abs(dy)) == 1,
}


def placements(seed, **mode):
    """States and placements from a random game, but for those that would set off bombs."""
    for state, move in random_game(rules_for(**random_options(seed), **mode), seed):
        if not split(move)[0] and state.cells.count(".") > 1:
            yield state, move


def infected(seed, state, move, **mode):
    changes = state.changes(rules_for(**random_options(seed), **mode).play(state, move))
    assert changes.pop(move) == "rbyg"[state.to_move]
    return changes


@pytest.mark.parametrize(("seed", "adjacency"), list(product(SEEDS, ADJACENCIES)))
def test_the_cells_affected_depend_only_on_adjacency(seed, adjacency):
    for state, move in placements(seed, **DIRECT):
        column, row = parse_cell(move, state.size, state.size)
        rivals = "rbyg".replace("rbyg"[state.to_move], "")
        expected = {
            name
            for name, x, y in (
                (f"{'abcdefghi'[x]}{y + 1}", x, y) for x, y in product(range(state.size), repeat=2)
            )
            if REACH[adjacency](x - column, y - row) and state.cell(name) in rivals
        }
        for resolution in RESOLUTIONS:
            assert set(infected(seed, state, move, resolution=resolution, adjacency=adjacency)) == expected


@pytest.mark.parametrize(("seed", "resolution"), list(product(SEEDS, RESOLUTIONS)))
def test_what_happens_to_a_cell_depends_only_on_resolution(seed, resolution):
    for state, move in placements(seed, resolution=resolution):
        own = "rbyg"[state.to_move]
        narrow, wide = (infected(seed, state, move, resolution=resolution, adjacency=a) for a in ADJACENCIES)
        assert narrow.items() <= wide.items()
        for name, held in wide.items():
            at_once = resolution == "direct_transfer" or state.cell(name) == "n"
            assert held == (own if at_once else "n")


@pytest.mark.parametrize(("seed", "adjacency"), list(product(SEEDS, ADJACENCIES)))
def test_direct_transfer_never_makes_a_gray(seed, adjacency):
    rules = rules_for(**random_options(seed), **DIRECT, adjacency=adjacency)
    for state, move in random_game(rules, seed):
        assert "n" not in rules.play(state, move).cells
        assert "drop" not in rules.moves(state)


def test_explosions_are_the_same_in_all_four_modes():
    seen = set()
    for seed in SEEDS:
        modes = [rules_for(**random_options(seed), **mode) for mode in MODES]
        for state, _ in list(random_game(modes[-1], seed))[::5]:
            for action, move in {split(move)[0]: move for move in modes[0].moves(state)}.items():
                if action:
                    assert len({rules.play(state, move) for rules in modes}) == 1
                    seen.add(action)
            assert len({tuple(rules.moves(state)) for rules in modes}) == 1
    assert seen == {"blow", "bomb", "detonate"}


def test_bombs_that_a_full_board_sets_off_are_the_same_in_all_four_modes():
    chosen = {"size": 7, "gravity": True}
    state = evolve(
        rules_for(**chosen).start(0), cells=".r" + "r" * 12 + "bB#rbrb" + "rbbrbRb" + "brbrb#r" * 3
    )
    (result,) = {rules_for(**chosen, **mode).play(state, "a1").cells for mode in MODES}
    assert result.count(".") > 12
