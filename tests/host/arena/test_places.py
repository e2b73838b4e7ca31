import json

import pytest


@pytest.fixture
def arena(install, minigames):
    install("scored", "from tests.host.scored_toys import minigames_games")
    return lambda *arguments: json.loads(minigames("arena", *arguments, "--json", "--jobs", 1))


def test_a_middle_place_is_no_loss(arena):
    figures = arena("tricks", "master", "novice", "--games", 4, "--opening-plies", 0)
    assert (figures["wins"], figures["placed"], figures["losses"], figures["score"]) == (1, 2, 1, 0.25)
    assert figures["places"] == {"1st": 1, "2nd": 1, "3rd": 1, "4th": 1}
