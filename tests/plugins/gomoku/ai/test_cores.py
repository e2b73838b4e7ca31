"""Grandmaster on several cores."""

import os

import pytest
from attrs import evolve

from minigames import Budget, Deepening, Turn
from minigames_host.authoring.training.selfplay import play_at_random
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from tests.plugins.gomoku.ai.test_proofs import THREAT_WINS
from tests.plugins.gomoku.boards import analyse, played, rules_of
from tests.processes import children, eventually
from tools.training.selfplay import new_game


@pytest.mark.parametrize("lines", [0, 2])
def test_play_and_analysis_take_a_helper_and_leave_none_behind(lines):
    match, before = new_game("gomoku", {}, 1, ()), set(children(os.getpid()))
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


def test_moves_that_a_helper_has_claimed_are_put_off_and_never_dropped(monkeypatch):
    """A move that was dropped would show as a false proof, or as a lost one."""

    class AllClaimed:
        def claim(self, key):
            return False

        def probe(self, *arguments):
            return 0

        store = release = probe

    def analysed(moves):
        return [analyse(rules_of(), played(line), nodes=60_000).score for line in moves]

    positions = [*THREAT_WINS, "h8 i9 j8"]
    alone = analysed(positions)
    monkeypatch.setattr(Deepening, "shared", property(lambda _: AllClaimed(), lambda *_: None), raising=False)
    assert (
        [score == 1 for score in analysed(positions)]
        == [score == 1 for score in alone]
        == [True, True, False]
    )
