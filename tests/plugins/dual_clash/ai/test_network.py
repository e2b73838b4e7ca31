"""Grandmaster's networks."""

from importlib.resources import files

import pytest

from minigames import structure
from minigames_dual_clash.ai.bridge import kernel_board
from minigames_dual_clash.ai.networks import file_name, network_for
from minigames_dual_clash.content.presets import PRESETS
from minigames_dual_clash.rules.options import Options
from minigames_dual_clash.rules.rules import DualClash
from tests.plugins.dual_clash.support import MODES, random_game

WITH_GRAY = [mode for mode in MODES if mode["resolution"] == "neutral_intermediary"]
CHOICES = [structure({**preset.options, **mode}, Options) for preset in PRESETS for mode in WITH_GRAY]


def test_each_mode_with_gray_has_a_network_and_no_other_game_borrows_it():
    shipped = {file.name for file in files("minigames_dual_clash.ai").iterdir() if file.name.endswith(".bin")}
    assert shipped == set(map(file_name, CHOICES))
    assert network_for(Options(resolution="direct_transfer")) is None
    assert network_for(Options(size=7)) is network_for(Options(players=3)) is None


@pytest.mark.parametrize("options", CHOICES, ids=file_name)
def test_a_network_that_followed_a_game_equals_a_new_one(options):
    rules, network, corrections = DualClash(options), network_for(options), set()
    for ply, (state, _) in enumerate(random_game(rules, 1)):
        board, lead = kernel_board(rules, state), 997 * ply % 6000 - 3000
        corrections.add(correction := network.correction(board, lead))
        if ply % 40 == 7:
            assert correction == network_for.__wrapped__(options).correction(board, lead)
    assert len(corrections) > 20
