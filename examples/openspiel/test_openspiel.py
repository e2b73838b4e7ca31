import os

import pytest
from openspiel_games import minigames_games

from minigames.testing import Terminal, check_game

GAMES = {game.id.removeprefix("spiel-"): game for game in minigames_games()}
ONE_OF_EACH_KIND = ("nim", "einstein-wurfelt-nicht", "matrix-rps", "kuhn-poker", "liars-dice")


@pytest.mark.parametrize("name", GAMES if os.environ.get("ALL_GAMES") else ONE_OF_EACH_KIND)
def test_a_game_keeps_the_contract(name: str) -> None:
    assert check_game(GAMES[name], playouts=1) > 1


def test_a_card_game_is_played_against_the_free_opponent() -> None:
    with Terminal("play", "spiel-kuhn-poker") as terminal:
        assert "Your card is the " in terminal.wait_for("Your move")
        terminal.type("bet\n")
        terminal.wait_for("Game over")
