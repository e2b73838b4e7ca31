"""A player's library over SSH."""

import json

from tests.host.library.support import STUDY, pgn


def test_a_player_imports_explores_and_drills_only_their_own_games(server):
    ann, bob = server.player("ann"), server.player("bob")
    games = pgn("1. e4 e6", "0-1", White=ann.name, Black="Tal") + STUDY
    assert "1 imported game is yours" in ann.run("import", input=games)
    [game] = json.loads(ann.run("history --json --search 'lost french position:e4'"))
    assert json.loads(ann.run("explore chess --mine --json"))["moves"][0]["wins"] == [0, 1]
    assert "as White" in ann.run("study repertoire open white")
    assert "Black plays e5" in ann.run("drill", input="e4\n")
    assert json.loads(bob.run("explore chess --json"))["games"] == 0
    assert "no stored game" in bob.run(f"explore chess --search position:{game['id']}@1")
    assert "Invalid value" in bob.run("import games.pgn")
