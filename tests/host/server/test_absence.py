"""A player who walks out traps nobody, and the server's troubles cost a player nothing."""

import resource
import time

import psutil
import pytest

from minigames_host.storage.presence import OUTAGE_SECONDS
from minigames_host.storage.shared_games import SharedGames
from tests.processes import eventually


def let_pass(server, player, id, minutes):
    """Make the game's last move, and every departure, that much older."""
    with server.store(player) as store:
        store.database.write("UPDATE games SET updated = updated - ? WHERE id = ?", [60 * minutes, id])
        store.database.write(
            "UPDATE departures SET time = time - ? WHERE player = ?", [60 * minutes, store.player.id]
        )


def both_move(north, east):
    north.send("take 1")
    east.expect("East> ")
    east.send("take 1")
    north.expect("8 stones")


def standing(server, player, id):
    with server.store(player) as store:
        return store.games.summary(id).standing, len(store.ratings.history("pile"))


def test_a_game_can_be_aborted_until_both_have_moved(server, table):
    ann, bob = server.player("ann"), server.player("bob")
    id, north, east = table("pile", ann, bob)
    north.send("take 1", "abort")
    east.expect("No result: North aborted the game")
    assert standing(server, ann, id) == standing(server, bob, id) == ("finished", 0)


def test_a_game_can_be_claimed_from_a_player_who_stays_away(server, table):
    ann, bob = server.player("ann"), server.player("bob")
    id, north, east = table("pile", ann, bob)
    both_move(north, east)
    north.send("take 1", "claim")
    north.expect("They are connected")
    east.send("quit")
    north.expect(f"{bob.name} is away")
    let_pass(server, bob, id, 14)
    north.send("claim")
    north.expect("claim the game in 1 minute")
    assert "engine is off" in ann.run("play pile", input="hint\n")
    let_pass(server, bob, id, 1)
    north.send("claim")
    north.expect("You win: East abandoned the game")
    assert (standing(server, ann, id), standing(server, bob, id)) == (("won", 1), ("lost", 1))


def test_the_others_play_on_after_one_of_three_resigns(server, table):
    ann, bob, cat = (server.player(name) for name in ("ann", "bob", "cat"))
    id, north, east, south = table("pile -o seats=3 -o stones=20", ann, bob, cat)
    north.send("resign", "y", "quit")
    east.expect(f"{ann.name} has lost. The computer takes over North")
    east.expect("East> ")
    assert standing(server, ann, id)[0] == "lost" and "no unfinished game" in ann.run("resume")
    east.send("resign", "y")
    south.expect("You win")
    assert [standing(server, player, id)[0] for player in (ann, bob, cat)] == ["lost", "placed", "won"]


def test_after_a_restart_no_clock_runs_until_both_players_are_back(own_server, table, keep):
    server = own_server("--open")
    ann, bob = server.player("ann"), server.player("bob")
    id, north, east = table("pile --clock 1+0", ann, bob)
    both_move(north, east)
    server.process.kill()
    server.process.wait()
    server.start()
    north = keep(ann.lines("resume"))
    north.send("take 1", "claim")
    north.expect("claim the game in 15 minutes")
    with server.store(bob) as store:
        assert store.games.load(id).state.stopwatch.started is None
    let_pass(server, bob, id, 15)
    north.send("claim")
    north.expect("No result: East did not come")
    assert standing(server, bob, id) == ("finished", 0)


def test_a_full_disk_stops_the_clocks_and_keeps_nobody_out(own_server, table):
    server = own_server("--open")
    ann, bob = server.player("ann"), server.player("bob")
    seconds = OUTAGE_SECONDS + 3
    id, north, east = table(f"pile --clock {seconds / 60}", ann, bob)
    both_move(north, east)
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    for process in processes:
        process.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    full_until = time.monotonic() + seconds + 1
    north.send("take 1")
    north.expect("annot use the store")
    assert "Pile" in bob.run("history")
    assert "cannot take new players" in server.player("cat").run("history")
    time.sleep(max(0, full_until - time.monotonic()))
    for process in processes:
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    with server.store(ann) as store:
        eventually(lambda: (store.games.load(id).state.stopwatch.started or 0) > time.time() - OUTAGE_SECONDS)
        assert not SharedGames(store.database).awaited(id)
    north.send("take 1")
    east.expect("7 stones")


@pytest.mark.parametrize(
    ("word", "question"), [("draw", "offers a draw"), ("takeback", "asks for a takeback")]
)
def test_an_old_refusal_does_not_hide_the_other_players_question(server, keep, word, question):
    ann, bob = server.player("ann"), server.player("bob")
    north = keep(ann.lines(f"play pile --room {ann.name}"))
    north.expect("Waiting for players")
    east = keep(bob.screen(f"play pile --room {ann.name}"))
    north.send("take 1")
    east.wait_for("9 stones")
    east.type("/take 9\n")
    east.wait_for("not a legal move")
    north.send(word)
    east.wait_for(question)


def test_a_session_that_dies_stops_no_clock(own_server, table):
    server = own_server("--open")
    _, north, east = table("pile --clock 0.04", server.player("ann"), server.player("bob"))
    both_move(north, east)
    server.sessions()[0].kill()
    east.expect("You win: North ran out of time")


@pytest.mark.parametrize(("word", "result"), [("draw", "Draw: by agreement"), ("takeback", "taken back")])
def test_an_answer_to_an_offer_is_never_taken_for_a_move_of_the_same_name(server, table, word, result):
    _, black, white = table("go", server.player("ann"), server.player("bob"))
    white.send("c3", "pass")
    black.send("e5", "pass", "dead:c3", "accept")
    white.expect("played accept")
    black.send(word)
    white.expect("accept or decline")
    white.send("accept")
    white.expect("also a move here")
    white.send("/accept")
    white.expect(result)


def test_the_question_on_leaving_offers_a_claim_once_it_is_due(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    north = keep(ann.screen(f"play pile --room {ann.name}"))
    north.wait_for("Waiting for players")
    east = keep(bob.lines(f"play pile --room {ann.name}"))
    id = int(east.expect(r", game (\d+)\.")[1])
    for stones, answer in ((10, "take 1"), (8, "quit")):
        north.wait_for(lambda screen, left=stones: f"{left} stones" in screen and "Your move" in screen)
        north.type("/take 1\n")
        east.expect(f"{stones - 1} stones")
        east.send(answer)
    north.wait_for(f"{bob.name} is away")
    north.press("escape")
    assert "Claim" not in north.wait_for("Keep playing")
    north.press("enter")
    let_pass(server, bob, id, 15)
    north.wait_for(lambda screen: "Keep playing" not in screen)
    north.press("escape")
    north.click(*north.find("Claim the game"))
    north.wait_for("You win: East abandoned the game")
