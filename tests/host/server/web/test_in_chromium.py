"""The web door in real Chromium. A browser and a server are slow to start, so one test takes each part in turn."""

import json
import re

import pytest

from minigames_host.play.saved_game import SavedGame
from minigames_host.storage.invite_codes import InviteCodes
from minigames_host.storage.shared_games import SharedGames
from minigames_host.storage.store import Store
from tests.host.server.web.browser import CHROMIUM, PHONE, Tab, chromium
from tests.processes import eventually

MARKUP = "<img src=x>"
CARD = re.compile(r"[♠♥♦♣]|\b(?:[2-9TJQKA]|10)[SHDC]\b")


@pytest.mark.timeout(400)
@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_club_night(own_server, keep, registry):
    server = own_server("--public-pages", web=True)
    browser = keep(chromium())
    ann, bob = keep(Tab(browser)), keep(Tab(browser, PHONE))
    join_by_links(server, ann, bob)
    finish_a_game_by_mouse_and_touch(ann, bob)
    download_and_share_it(server, ann)
    carl = link_an_ssh_key_and_sign_out(server, ann)
    play_openssh_through_a_restart(server, bob, carl)
    watch_hearts(server, bob, registry, keep)
    hold_a_tournament_from_a_phone(server, bob, carl)
    logs = [server.output, *(log.read_text() for log in server.home.glob("*.log"))]
    assert ann.problems == bob.problems == [] and "Traceback" not in "".join(logs)
    assert all(url.startswith((f"{server.url}/", "data:")) for url in ann.requests + bob.requests)


def invite(server, *name):
    return json.loads(server.operate("invite", *name, "--json"))


def join_by_links(server, ann, bob):
    ann.join(invite(server)["url"], "Grandmaster")
    ann.page.get_by_text("is taken, or is too like one").wait_for()
    ann.page.get_by_label("Your name").fill(MARKUP)
    ann.button("Play")
    ann.wait_for(f"You are {MARKUP}")
    assert ann.page.url == f"{server.url}/" and ann.page.evaluate("document.cookie") == ""

    ann.page.goto(f"{server.url}/room/chess/Friday?clock=15+10&fbclid=1")
    ann.wait_for("Clock: 15+10")
    assert ann.page.url == f"{server.url}/room/chess/friday?clock=15+10"
    bob.page.goto(ann.page.url)
    bob.page.get_by_label("Your invitation's link or code").fill(f" {invite(server, 'Bob')['url']} ")
    bob.button("Go on")
    bob.button("Play")


def finish_a_game_by_mouse_and_touch(ann, bob):
    bob.wait_for("Info")
    ann.page.wait_for_function("() => document.title == 'Your move: Chess with Bob - minigames'")
    ann.page.set_viewport_size({"width": 800, "height": 480})
    ann.wait_until("({terminal}) => terminal.rows < 30 && terminal.buffer.active.getLine(terminal.rows - 1)"
                   ".translateToString().includes('Your move')")  # fmt: skip
    assert ann.ask("({terminal}) => terminal.buffer.active.getLine(10).getCell(20).isBgRGB()")
    bob.wait_until_fitted()
    cells, [columns, _] = bob.ask("(screen) => screen.cells()"), bob.ask("(screen) => screen.report.board")
    assert 0.95 * 390 < columns * cells["width"] <= 390

    ann.page.keyboard.press("Alt+t")
    ann.page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
        }""",
        "<b>good luck</b>",
    )
    ann.page.keyboard.press("Enter")
    bob.wait_for("<b>good luck</b>")
    assert "Alt-T talk" in ann.text and "^T" not in ann.text
    bob.button("talk")
    field = bob.page.get_by_label("Text to type")
    field.fill("yuo")  # a phone's keyboard corrects whole words
    field.fill("you too")
    field.press("Enter")
    ann.wait_for("<Bob> you too")

    ann.page.keyboard.press("Control+o")
    bob.choose("[ Decline ]")
    ann.wait_for("declines")

    for mover, squares in [(ann, "f2 f3"), (bob, "e7 e5"), (ann, "g2 g4"), (bob, "d8 h4")]:
        mover.wait_for("Your move")
        mover.move(*squares.split())
        mover.wait_until("(screen) => !screen.text().includes('Your move')")
    bob.wait_for("You win")
    ann.wait_for("You lose")
    ann.page.wait_for_function("() => document.title == 'minigames'")


def download_and_share_it(server, ann):
    ann.button("Menu")
    ann.page.get_by_role("heading", name=f"You are {MARKUP}").wait_for()
    public = ann.page.get_by_role("link", name="anyone can read").get_attribute("href")
    ann.page.goto(server.url + ann.page.get_by_role("link", name="Download").get_attribute("href"))
    with ann.page.expect_download() as download:
        ann.page.get_by_role("row", name="game 1").get_by_role("link", name="pgn").click()
    assert download.value.suggested_filename == "game-1.pgn" and "Qh4#" in download.value.path().read_text()
    ann.page.goto(server.url + public)
    text = ann.page.inner_text("body")
    assert f"White: {MARKUP}" in text and "Bob wins" in text and "Qh4#" in text and "good luck" not in text
    assert ann.page.locator("img").count() == 0 and ann.page.locator("svg rect").count() > 64


def link_an_ssh_key_and_sign_out(server, ann):
    ann.page.goto(server.url)
    ann.button("Menu")
    ann.button("Link another device")
    ann.page.get_by_role("img", name="QR code").wait_for()
    command = ann.page.get_by_label("with an SSH key").input_value()
    code = re.fullmatch(rf"ssh -p {server.port} (\S+)@127\.0\.0\.1", command)[1]
    carl = server.player(code, exact=True)
    assert "You are Carl." in carl.run("name Carl")
    ann.button("Close")
    ann.wait_for("You are Carl")
    ann.button("Menu")
    ann.button("Sign out")
    ann.page.locator("#sign-out").click()
    ann.page.get_by_text("admits only invited players").wait_for()
    assert "browser:" not in carl.run("keys")
    ann.page.get_by_label("Your invitation's link or code").fill(invite(server)["ssh"])
    ann.button("Go on")
    ann.page.get_by_text("You are invited to play").wait_for()
    return carl


def play_openssh_through_a_restart(server, bob, carl):
    bob.page.goto(f"{server.url}/room/chess/again?skin=figurines")
    bob.wait_for("Waiting for players")
    with carl.lines("play chess --room again") as rival:
        bob.wait_for("Your move")
        bob.wait_until_fitted()
        bob.page.locator(".figurines").wait_for()
        bob.move("e2", "e4")
        rival.expect("played e4")
        rival.send("e5")
        bob.wait_for("Carl played e5")
    server.process.kill()
    server.process.wait()
    bob.page.get_by_text("Connecting again").wait_for()
    bob.ask("(screen) => screen.reset()")  # so that the old board cannot pass for the new one
    bob.wait_until("(screen) => !screen.text()")
    server.start()
    with carl.lines("resume") as rival:
        bob.page.evaluate("dispatchEvent(new Event('online'))")  # which saves waiting for the next try
        bob.page.get_by_text("Connecting again").wait_for(state="hidden")
        bob.wait_for("Your move")
        assert bob.page.url == f"{server.url}/game/2"
        bob.move("g1", "f3")
        rival.expect("played Nf3")
        bob.button("resign")
        bob.wait_for("Keep playing")
        bob.button("Down")
        bob.button("Enter")
        rival.expect("You win")


def watch_hearts(server, bob, registry, keep):
    """All pass their cards, and the two of clubs is led. The spectator may be sent no other card."""
    players, frames = [], []
    with Store(server.home / "minigames.db", "Bob") as store:
        for _ in range(4):
            player = server.player(InviteCodes(store.database).make(600)[0], exact=True)
            players.append(keep(player.lines("play hearts --room cards")))
            players[-1].expect("Waiting for players|, game 3")
        bob.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame))
        )
        bob.page.goto(f"{server.url}/game/3")
        for ply in range(5):
            eventually(lambda ply=ply: SharedGames(store.database).get(3).plies == ply)
            match = SavedGame.open(registry, store, 3, watching=True).match
            bob.wait_for(f"▸ {match.mover_name()}")
            players[match.turn].send(match.position.legal[0])
    bob.wait_for("♣")
    sent = b"".join(frame for frame in frames if isinstance(frame, bytes)).decode()
    cards = set(CARD.findall(re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", " ", sent)))
    assert "♣" in cards and cards <= {"♣", "2C"} < {"♣", "2C", *CARD.findall(players[0].received)}
    for path, status in [("/games/3", 403), ("/public/game/3", 404)]:
        assert bob.page.goto(server.url + path).status == status


def hold_a_tournament_from_a_phone(server, bob, carl):
    """Nothing but the name is typed, and all that matters fits the screen."""
    carl.run("chat who is for a cup")
    bob.page.goto(server.url)
    bob.wait_for("<Carl> who is for a cup")
    bob.choose("Create a tournament")
    bob.choose("Gomoku")
    bob.page.get_by_label("Text to type").fill("Cup")
    bob.choose("Create")
    bob.wait_for("Join it to play")
    bob.button("join")
    carl.run("name Carl Friedrich Gauss")
    carl.run("tournament join cup")
    bob.wait_for("Carl Friedrich Gauss")
    assert "Points" in bob.text and "…" not in bob.text
