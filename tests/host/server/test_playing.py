"""Games between people, through OpenSSH's client."""

import json
import re
from itertools import pairwise

import pytest

from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry
from tests.host.server.support import WHIST


def test_two_scripts_meet_in_a_room_and_each_keeps_the_result(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    first = keep(ann.lines(f"play gomoku --room 'Room {ann.name}'"))
    first.send("h8", "h9", "h10", "h11", "h12")
    first.process.stdin.close()
    first.expect("Waiting for players")
    shown = bob.run(f"play GOMOKU --room room{ann.name}", input="a1\r\nA2\n\na3\na4\n")
    assert "You lose: five in a row" in shown
    first.expect("You win")
    assert (first.process.wait(30), bob.status) == (0, 0), shown
    for player, result in ((ann, "won"), (bob, "lost")):
        [game] = json.loads(player.run("history --json"))
        assert (game["players"], game["result"]) == ([ann.name, bob.name], result)
    assert json.loads(bob.run("export"))["moves"][:2] == ["h8", "a1"]
    ratings = [int(re.search(r"Gomoku: (\d+)\? after 1 game", one.run("ratings"))[1]) for one in (ann, bob)]
    assert ratings[0] - 1500 == 1500 - ratings[1] > 100
    board = bob.run("leaderboard gomoku")
    assert re.search(rf"{ann.name} +{ratings[0]}\? +1 game[\s\S]*{bob.name} +{ratings[1]}\?", board)
    assert "Solved" in ann.run("learn gomoku", input="k8\n")


def test_a_draw_a_takeback_and_a_rematch_each_need_consent(server, table):
    ann, bob = server.player("ann"), server.player("bob")
    id, north, east = table("pile", ann, bob)
    north.send("take 3", "takeback")
    east.expect("asks to take back")
    east.send("decline")
    north.expect("The move stands")
    north.send("takeback")
    north.expect("already been declined")
    east.send("take 1")
    north.expect("played take 1")
    north.send("undo")
    east.expect("asks to take back")
    east.send("accept")
    north.expect(r"taken back[\s\S]*10 stones")
    north.send("redo", "draw")
    north.expect("nothing to redo")
    east.expect("offers a draw")
    east.send("accept", "rematch")
    north.expect(r"Draw: by agreement[\s\S]*offers a rematch")
    north.send("rematch")
    for client in (north, east):
        assert (
            int(client.expect(rf", game (\d+)\..*\nRated game\.\nNorth: {bob.name}, East: {ann.name}")[1])
            > id
        )


def test_the_engine_is_off_for_the_players_of_a_live_game(server, table):
    ann, bob = server.player("ann"), server.player("bob")
    id, north, _ = table("pile", ann, bob)
    north.send("hint", "why")
    north.expect(r"has no hints[\s\S]*has no explanations")
    assert "reviewed once it is over" in ann.run(f"review {id}")
    assert "analysed once it is over" in ann.run(f"analyse {id}")
    assert f"off for you while game {id}" in ann.run("play pile --hot-seat", input="hint\n")
    assert f"off for you while game {id}" in ann.run("analyse pile")
    assert f"off for you while game {id}" in ann.run("play pile --side 2")
    assert "Hint: " in ann.run("play gomoku --hot-seat", input="hint\n")
    north.send("resign", "y")
    north.expect("You lose")
    assert "Hint: " in ann.run("play pile --hot-seat", input="hint\n")


def test_chat_reaches_whom_it_should_and_stays_text(server, table, keep):
    ann, bob, cat = server.player("ann"), server.player("bob"), server.player("cat")
    id, north, east = table("pile", ann, bob)
    spectator = keep(cat.lines(f"watch {id}"))
    spectator.send("take 1", "resign", "draw", "takeback", "say take two")
    spectator.expect(r"(only watching[\s\S]*){4}<cat\d+, watching> take two")
    north.send("say \x1b[2J\x1b]0;title\x07 '; DROP TABLE chat; --")
    for client in (east, spectator):
        client.expect(rf"<{ann.name}> .*DROP TABLE chat")
        assert not re.search("[\x1b\x07]", client.received)
    east.send("mute")
    east.expect(f"{ann.name} is muted")
    north.send("say unheard", "say " + "x" * 201, *["say again"] * 4, "take 1")
    north.expect(r"at most 200 characters[\s\S]*Slow down")
    east.expect("played take 1")
    assert "unheard" not in east.received and "take two" not in east.received
    east.send("resign", "y")
    east.expect("take two")
    spectator.expect(f"{ann.name} wins")


def test_an_invitation_and_a_game_with_no_clock_wait_for_people_who_are_away(server, keep):
    ann, bob, cat = server.player("ann"), server.player("bob"), server.player("cat")
    bob.run("name")
    invitation = re.search(
        r"Invitation (\d+)", ann.run(f"play pile --invite {bob.name.upper()}", input="quit\n")
    )[1]
    assert ann.name not in cat.run()
    assert "not open" in cat.run(f"join {invitation}")
    assert f"Accept invitation {invitation}: Pile, from {ann.name}" in bob.run()
    assert f"{ann.name} is away" in bob.run(f"join {invitation}", input="quit\n")
    home = keep(ann.screen("home"))
    assert re.search(rf"Pile with {bob.name}.*Your move", home.wait_for("Your move"))
    home.press("enter")
    home.wait_for(f"{bob.name} (away)")
    home.type("take 2\n")
    home.wait_for("or type abort")
    assert "Your move in game" in bob.run()


def test_an_invitation_with_a_clock_lapses_and_one_can_be_declined_or_muted(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    lobby = keep(bob.lines())
    lobby.expect("Choice")
    host = keep(ann.lines(f"play pile --invite {bob.name}"))
    lobby.expect(r"An invitation waits[\s\S]*Choice")
    lobby.send("decline")
    host.expect("declined or withdrawn")
    ann.run("play pile --invite anyone -o stones=17 --clock 1+0", input="quit\n")
    ann.run("play pile --invite anyone", input="quit\n")
    assert re.findall(rf"Pile.*from {ann.name}", bob.run()) == [f"Pile, from {ann.name}"]
    bob.run(f"mute {ann.name}")
    assert f"from {ann.name}" not in bob.run()


def test_a_room_takes_its_players_back_and_lets_a_latecomer_watch(server, table, keep):
    ann, bob, cat = server.player("ann"), server.player("bob"), server.player("cat")
    id, north, east = table("pile", ann, bob)
    north.send("take 1")
    east.expect("played take 1")
    east.process.kill()
    north.expect(f"{bob.name} is away")
    assert f"game {id}. You are watching" in cat.run(f"play pile --room {ann.name}", input="quit\n")
    again = keep(bob.lines(f"play pile --room {ann.name}"))
    again.send("take 2")
    north.expect(f"{bob.name} played take 2")


def test_one_key_does_not_play_itself_in_a_room(server, keep):
    ann = server.player("ann")
    keep(ann.lines(f"play pile --room {ann.name}")).expect("Waiting for players")
    assert "East: open" in ann.run(f"play pile --room {ann.name}", input="quit\n")
    assert "waiting for a game of pile" in ann.run(f"play chess --room {ann.name}")
    assert "only one seat" in ann.run(f"play pile --invite {ann.name}")


def test_the_computer_takes_the_seats_that_stay_empty(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    north = keep(ann.lines(f"play pile -o seats=4 --room {ann.name}"))
    north.expect("Waiting for players")
    east = keep(bob.lines(f"play pile --room {ann.name}"))
    east.expect("Waiting for players")
    east.send("start first")
    east.expect(f"Only {ann.name}")
    north.send("start first")
    north.expect(r"South: First, West: First")
    north.send("take 1", "take 3")
    east.send("take 1", "take 3")
    east.expect("You win")
    assert all(
        f"{seat} played take 1\n" in east.received for seat in ("South", "West")
    )  # with none of its reasons


def test_a_flag_falls_for_a_player_who_has_gone(server, table):
    ann, bob = server.player("ann"), server.player("bob")
    _, north, east = table("pile --clock 0.02+0", ann, bob)
    north.expect("North> ")
    north.process.kill()
    east.expect("You win: North ran out of time")


def test_the_whole_shell_works_by_keys_mouse_and_resizing(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    host, guest = keep(ann.screen()), keep(bob.screen("", "-oSendEnv=NO_COLOR", env={"NO_COLOR": "1"}))
    host.wait_for(bob.name)
    host.resize(120, 50)
    host.wait_for(lambda screen: max(map(len, screen.split("\n"))) > 100)
    host.press("end")  # other tests' games may have filled the list
    host.click(*host.find(f"▸ {bob.name}"))
    host.wait_for("Mute")
    host.press("enter")
    host.click(*host.find("  Gomoku"))
    host.wait_for("Other people")
    host.press("enter")
    host.wait_for("Waiting for players")
    guest.click(*guest.find(f"Gomoku, from {ann.name}"))
    guest.click(*guest.find("Accept"))
    host.wait_for("Your move")
    host.press("enter")
    guest.wait_for(f"{ann.name} played h8")
    guest.press("ctrl-t")
    guest.type("hello\n")
    host.wait_for(f"<{bob.name}> hello")
    host.resize(40, 14)
    guest.type("say again\n")
    host.wait_for(f"<{bob.name}> again")
    guest.press("ctrl-r", "down", "enter")
    host.wait_for("You win")
    guest.press("ctrl-g")
    host.wait_for("offers a")
    host.press("ctrl-g")
    guest.wait_for(lambda screen: re.search(rf"White +{bob.name}", screen) and "Your move" in screen)
    assert "38;5;" in host.received and not re.search(r"\x1b\[[\d;]*[34]8;", guest.received)
    guest.press("ctrl-c")
    assert guest.wait_for_exit() == 0


SUITS = str.maketrans("♠♥♣♦", "SHCD")


def cards_named(text):
    text = re.sub(r"\x1b\[[\d;?]*\w", " ", re.sub(r"\x1b\[[\d;]*m", "", text))
    return set(
        re.findall(r"(?<![A-Za-z\[;\d])[TJQKA][SHCD](?![A-Za-z])", text.translate(SUITS).replace("10", "T"))
    )


def cards_drawn(picture):
    """On a card's face, the suit is under the rank."""
    faces = [
        rank[0] + below[rank.start() :][:1]
        for line, below in pairwise(picture.splitlines())
        for rank in re.finditer(r"(?<=│)(10|[JQKA])", line)
    ]
    return cards_named(" ".join([picture, *faces]))


def cards_sent(client):
    """A redraw sends only what changed, so faces are read from whole frames, and never from the bytes."""
    drawn = [cards_drawn(frame) for frame in getattr(client, "frames", ())]
    return cards_named(client.received).union(*drawn)


def test_a_seat_and_a_spectator_are_sent_only_what_they_may_see(server, keep):
    people = ann, bob, cat, dan = [server.player(name) for name in ("ann", "bob", "cat", "dan")]
    command = f"play whist -o tricks=5 --seats human,human,novice --room {ann.name}"
    south = keep(ann.screen(command))
    south.wait_for("Waiting for players")
    west = keep(bob.lines(command))
    id = int(west.expect(r", game (\d+)\.")[1])
    clients = [
        (0, south),
        (1, west),
        (None, keep(cat.screen(f"watch {id}"))),
        (None, keep(dan.lines(f"watch {id}"))),
    ]
    clients[2][1].wait_for("Trumps")
    clients[3][1].expect("Trumps")
    whist = Registry(Settings(), [WHIST]).game("whist")
    store = keep(server.store(ann))

    def current():
        return Match(whist, store.games.load(id).state.record)

    hands = current().positions[0].state.hands
    south.wait_for(lambda _: cards_sent(south) == set(hands[0]))
    while not (match := current()).outcome:
        shown = [(seat, cards_sent(client), client.received) for seat, client in clients]
        played = set(current().moves)
        for seat, cards, text in shown:
            assert cards <= played | set(() if seat is None else hands[seat])
            assert str(match.header.seed) not in text
        if len(match.moves) == 1:
            for player, seat in zip(people, (0, 1, None, None), strict=True):
                asked = "".join(
                    player.run(f"{word} {id}") for word in ("export", "replay", "review", "analyse")
                )
                assert cards_named(asked + player.run("export --all")) <= played | set(
                    () if seat is None else hands[seat]
                )
                assert str(match.header.seed) not in asked
        if match.turn == 0:
            south.wait_for("Your move")
            south.type(f"{match.position.legal[0]}\n")
        elif match.turn == 1:
            west.send(match.position.legal[0])
        south.wait_for(lambda _, before=match: current().moves != before.moves)
    assert set(hands[1]) <= cards_sent(west)
    assert json.loads(ann.run(f"export {id}"))["seed"] == match.header.seed >= 1 << 31


@pytest.mark.parametrize("locale, board", [("C", r"\A[ -~\n]*\Z"), ("en_GB.UTF-8", "·")])
def test_the_clients_locale_chooses_the_characters(server, locale, board):
    assert re.search(board, server.player("ann").run("play gomoku --hot-seat", f"-oSetEnv=LC_ALL={locale}"))


def test_each_player_has_their_own_games_and_preferences(server, keep):
    ann, bob = server.player("ann"), server.player("bob")
    assert "You win" in ann.run("play pile --level first -o stones=3", input="take 3\n")
    assert "Prestige 1" in ann.run("history") and "Prestige 0" in bob.run("history")
    assert json.loads(bob.run("history --json")) == []
    assert "no game has been stored" in bob.run("export")


def test_the_engines_lines_stream_to_the_analysis_board(server):
    with server.player("ann").screen("analyse chess") as terminal:
        terminal.wait_for(
            lambda screen: "Thinking, depth" in screen and re.search(r"[+-]\d\.\d\d 1\.", screen)
        )
        terminal.press("space", "ctrl-s")
        terminal.wait_for("Saved as game")


@pytest.mark.parametrize(
    ("purpose", "is_listed"), [("Invite to a game", False), ("Create a tournament", True)]
)
def test_a_solo_game_is_offered_for_a_tournament_but_not_for_an_invitation(server, keep, purpose, is_listed):
    screen = keep(server.player("ann").screen(rows=60))
    screen.click(*screen.find(f"{purpose}   "))
    listed = screen.wait_for(lambda shown: "Which game?" in shown and "Whist" in shown and "╰" in shown)
    assert bool(re.search(r"│ +2048 +│", listed)) == is_listed
