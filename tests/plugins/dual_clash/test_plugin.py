"""Dual Clash as the installed program serves it."""

import pytest

from minigames.testing import check_game
from minigames_dual_clash import GAME, minigames_discover
from tests.plugins.dual_clash.support import BALANCED, DIRECT, rules_for


@pytest.mark.parametrize("rule_set", [{}, BALANCED], ids=["classic", "balanced"])
def test_it_keeps_the_contract(rule_set):
    check_game(GAME, options={"size": 7, **rule_set}, playouts=1)


def test_the_challenges_cover_every_mode_and_layout():
    offered = minigames_discover(GAME)
    options = [rules_for(**challenge.options).options for challenge in offered]
    assert len({(each.resolution, each.adjacency) for each in options}) == 4
    assert len({each.walls for each in options}) == 5
    assert {challenge.preset for challenge in offered} == {None, "classic"}
    assert {each.players for each in options} == {2, 3, 4}
    for challenge, each in zip(offered, options, strict=True):
        assert each.resolution != "direct_transfer" or "gray" not in challenge.text


def test_a_query_gives_the_position_or_the_reason_for_refusing_it(query):
    rows = "/".join(["......."] * 6)
    requests = [
        {"options": {**DIRECT, "size": 7, "position": f"{rows}/nb....."}, "moves": ["A1"], "level": "novice"},
        {"options": {"size": 7, "position": rows}},
    ]
    good, bad = query(*({"game": "dual-clash", **request} for request in requests))
    assert good["position"] == f"{rows}/rr....."
    assert good["move"] in good["legal"]
    assert "the position has 6 rows, but size is 7" in bad["error"]
