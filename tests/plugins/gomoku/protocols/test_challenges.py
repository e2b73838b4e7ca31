import pytest

from minigames import Game, Profile, structure
from minigames_gomoku import GAME, minigames_discover
from minigames_gomoku.options import Options


def test_only_players_with_some_wins_are_asked_to_move_second():
    assert {challenge.seat for challenge in minigames_discover(GAME, Profile(wins={"chess": 9}))} == {0}
    assert {challenge.seat for challenge in minigames_discover(GAME, Profile(wins={"gomoku": 3}))} == {0, 1}


@pytest.mark.parametrize("wins", [0, 3])
def test_each_challenge_has_its_own_id_and_playable_options(wins):
    found = minigames_discover(GAME, Profile(wins={"gomoku": wins}))
    assert len(found) >= 3
    assert len({challenge.id for challenge in found}) == len(found)
    assert len({structure(challenge.options, Options) for challenge in found}) == len(found)


def test_other_games_get_none():
    assert minigames_discover(Game(id="other", title="", rules=GAME.rules), Profile()) == []
