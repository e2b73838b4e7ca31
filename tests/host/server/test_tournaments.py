"""Tournaments through OpenSSH's client, in line mode and on the full screen."""

import csv
import json
import os

from tests.host.server.swiss_night import play_swiss
from tests.processes import eventually


def test_a_swiss_goes_on_through_a_kill_and_the_operator_can_list_and_export_its_games(own_server):
    server = own_server("--open")
    ann, *_ = play_swiss(server, size=4, rounds=2, kill_after=[1])
    records = [json.loads(line) for line in ann.run("tournament export NIGHT").splitlines()]
    assert [(record["event"], record["tags"]["Round"]) for record in records] == [
        ("Night", at) for at in "1122"
    ]
    rows = list(csv.DictReader(ann.run("tournament boards night --csv").splitlines()))
    assert [row["side"] for row in rows] == ["North", "East"] * 4
    assert "add --server" in server.operate("export", "--all")
    assert [
        json.loads(line) for line in server.operate("export", "--all", "--server").splitlines()
    ] == records
    listed = json.loads(server.operate("history", "--server", "--json", "--search", ann.name))
    assert [game["result"] in ("1-0", "0-1") and ann.name in game["players"] for game in listed] == [True] * 2
    assert "Traceback" not in server.output


def test_an_organiser_runs_one_from_the_lobby_and_a_player_is_fetched_from_another_screen(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    organiser, name = keep(ann.screen()), f"Cup of {ann.name}"
    organiser.wait_for("Create a tournament")
    organiser.click(*organiser.find("Create a tournament"))
    organiser.wait_for("Which game?")
    organiser.click(*organiser.find("Pile" + " " * 40))
    organiser.wait_for("New tournament: Pile")
    organiser.type(name)
    organiser.press("down", "right", "right", "enter")
    organiser.wait_for("Pile 10+5, knockout")
    organiser.press("j")
    bob.run(f"tournament join '{name.upper()}'")
    bob.run(f"chat --tournament '{name}' good luck")
    organiser.wait_for(f"<{bob.name}> good luck")
    player = keep(bob.screen("home"))
    player.wait_for("Gomoku")
    organiser.press("s", "down", "enter")
    for screen in (organiser, player):
        screen.wait_for("10 stones")
    player.press("ctrl-r", "down", "enter")
    organiser.wait_for("You win")
    organiser.press("enter")
    organiser.wait_for(f"{ann.name} won. You came 1st of 2.")
    organiser.press("right", "right")
    organiser.wait_for(f"{ann.name} - {bob.name}: 1-0")
    assert "only" in bob.run(f"tournament correct '{name}' 1 0-1") and bob.status == 1


def test_a_director_that_dies_is_replaced(server):
    ann, bob = server.player("ann"), server.player("bob")
    ann.run(f"tournament create pile --name {ann.name} --clock 3d")
    for player in (ann, bob):
        player.run(f"tournament join {ann.name}")
    ann.run(f"tournament start {ann.name}")
    eventually(lambda: "Your move" in ann.run("status"))
    [*_, director] = (
        one for one in server.sessions() if os.path.realpath(f"/proc/{one.pid}/fd/0") == os.devnull
    )
    director.kill()
    assert "You lose" in ann.run(f"tournament play {ann.name}", input="resign\ny\n")
    eventually(lambda: "finished" in ann.run(f"tournament standings {ann.name}"))
    assert "stopped, and will be started again" in server.output
