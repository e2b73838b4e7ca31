"""The bell and the title, the lobby's chat, the operator's words, and what players see of one another."""

import re

from minigames_host.lobby.lobby import Lobby
from minigames_host.play.new_game import HUMAN, new_match
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.store import store_of
from tests.processes import eventually

TITLE = re.compile("\x1b]2;(.*?)\x07")


def bells(screen):
    return TITLE.sub("", screen.received).count("\a")


def test_the_bell_and_the_title_tell_of_a_turn_and_of_low_time_unless_they_are_off(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    assert bob.run("alerts OFF") == "Alerts: off.\n"
    north = keep(ann.screen(f"play pile --room {ann.name} --clock 10+600"))
    north.wait_for("Waiting for players")
    assert bells(north) == 0
    east = keep(bob.screen(f"play pile --room {ann.name}"))

    def wait_for_title(title, rung):
        north.wait_for(lambda _: TITLE.findall(north.received)[-1:] == [title] and bells(north) == rung)

    wait_for_title(f"Your move: Pile with {bob.name} - minigames", 1)
    north.type("take 1\r")
    wait_for_title("minigames", 1)
    east.wait_for("9 stones")
    east.type("take 1\r")
    wait_for_title(f"Your move: Pile with {bob.name} - minigames", 2)
    with server.store(ann) as store:
        store.database.write(
            "UPDATE games SET turn_started = turn_started - 1141 WHERE id = ?", [store.games.latest()]
        )
    wait_for_title("Low on time - minigames", 3)
    north.press("ctrl-c")
    assert north.wait_for_exit() == 0
    assert north.received.rindex("\x1b[23;0t") > north.received.rindex("\x1b]2;")
    assert "\a" not in east.received


def test_the_lobby_has_a_chat_announcements_and_a_message_of_the_day(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    screen = keep(ann.screen())
    screen.wait_for("LOBBY")
    bob.run("chat 'hello \x1b[31m'")
    screen.wait_for(f"<{bob.name}> hello")
    assert "\x1b[31m" not in screen.received
    screen.press("t")
    screen.type("welcome\r")
    eventually(lambda: f"<{ann.name}> welcome" in bob.run("chat"))
    server.operate("motd", "Club night is on Friday")
    screen.wait_for("Club night is on Friday")
    server.operate("motd", "--clear")
    screen.wait_for(lambda shown: "Friday" not in shown)
    screen.press("escape")
    screen.wait_for("Gomoku")
    server.operate("announce", "Restart", "at", "ten")
    screen.wait_for("Announcement: Restart at ten")


def test_a_board_a_players_page_and_the_leaderboard_show_how_people_have_done(server, table, keep):
    ann, bob = server.player("ann"), server.player("bob")
    _, north, east = table("pile -o stones=10", ann, bob)
    north.send("take 2", "take 3", "take 3")
    east.send("take 1", "take 1")
    north.expect("You win")
    assert re.search(
        r"Pile: rated 1\d{3}\? after 1 game.\nPile: You trail 0–1", bob.run(f"player {ann.name.upper()}")
    )
    assert re.search(rf"{ann.name} .* 1 game, 1 between people", ann.run("leaderboard pile"))
    north.send("rematch")
    east.send("rematch")
    id = north.expect(r"game (\d+)\.")[1]
    keep(server.player("cy").screen(f"watch {id}")).wait_for(
        lambda shown: re.search(rf"{ann.name} 1\d{{3}}\?", shown)
    )


def test_a_rematch_keeps_a_drawn_start_for_one_game_but_never_a_deal(registry, store, control):
    ann, bob = (
        Lobby(registry, store_of(store.database, Accounts(store.database).log_in(name, name).id), 5)
        for name in ("ann", "bob")
    )

    def seeds(game, options):
        match = new_match(registry, registry.game(game), options, players=[HUMAN])
        saved = bob.seating.accept(ann.seating.invite(match, 0, ["bob"]).id)
        for _ in range(4):
            yield saved.match.header.seed
            control(saved).resign()
            ann.seating.rematch(ann.open(saved.id))
            saved = bob.seating.rematch(saved)

    first, second, third, fourth = seeds("chess", {"variant": "chess960"})
    assert first == second != third == fourth
    assert len(set(seeds("cards", {}))) == 4
