"""Every bundled Grandmaster on several cores."""

import os

import pytest
from attrs import evolve

from minigames import Budget, Turn
from minigames_host.authoring.training.selfplay import play_at_random
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from tests.processes import children, eventually
from tools.training.selfplay import new_game


@pytest.mark.parametrize("lines", [0, 2])
@pytest.mark.parametrize("game", ["chess", "dual-clash", "gomoku", "morris"])
def test_play_and_analysis_take_a_helper_and_leave_none_behind(game, lines):
    match, before = new_game(game, {}, 1, ()), set(children(os.getpid()))
    play_at_random(match, 6)
    opponent, _ = Registry(Settings()).opponent(match.installed, "grandmaster")
    turn = Turn(
        rules=match.rules, state=match.position.state, opponent=opponent.id, budget=Budget(seconds=60)
    )
    decisions = opponent.think(evolve(turn, lines=lines, cores=2))
    helped = next(decision for decision in decisions if set(children(os.getpid())) - before)
    assert helped.move in match.position.legal and opponent.ponders
    decisions.close()
    eventually(lambda: set(children(os.getpid())) <= before)
