"""The web door's checks and limits, on real servers: one with TLS of its own, and one behind HAProxy."""

import json
import os
import select
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import pytest

from minigames.testing import Terminal
from minigames_host.server.fork_server import STOP_GRACE
from minigames_host.server.limits import WEB_SOCKETS_PER_BROWSER
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.store import Store
from minigames_host.ui.text.qr_code import qr_lines
from tests.host.server.support import ROOT
from tests.host.server.web.client import BINARY, CLOSE, TEXT, WebClient, write_certificate
from tests.processes import eventually

HAPROXY = shutil.which("haproxy", path=f"{os.environ['PATH']}:/usr/sbin")


def test_a_door_with_its_own_tls_for_invited_players(own_server, tmp_path, keep):
    certificate, keys = write_certificate(tmp_path / "door.pem"), tmp_path / "keys"
    keys.touch()
    server = own_server("--authorized-keys", keys, "--web-cert", certificate, web=True)

    def browser():
        return WebClient(f"https://localhost:{server.web_port}", certificate)

    ann, code = browser(), invite_on_a_terminal(server)
    only_a_post_from_the_page_spends_a_code(ann, browser(), code)
    bad_requests_are_refused(ann)
    links_reach_only_the_allowed_commands(ann)
    input_is_limited(ann)
    an_analysis_is_saved_when_its_connection_ends(ann)
    an_analysis_waits_for_a_busy_store(ann, server)
    a_client_that_stops_reading_holds_up_nobody(server, ann, keep)
    a_linked_browser_gets_no_more_than_its_key(server, keys, browser)
    a_ban_and_signing_out_end_the_sessions(server, ann, browser())
    stored = b"".join(file.read_bytes() for file in server.home.iterdir() if file.is_file())
    assert code[5:].encode() not in stored and "Traceback" not in server.output


def invite_on_a_terminal(server):
    with Terminal("invite", home=server.home, rows=40) as terminal:
        screen = terminal.wait_for("@127.0.0.1")
    [link] = [word for word in screen.split() if word.startswith(f"{server.url}/#join-")]
    assert all(line in screen for line in qr_lines(link))
    code = link.partition("#")[2]
    assert f"ssh -p {server.port} {code}@127.0.0.1" in screen
    return code


def only_a_post_from_the_page_spends_a_code(ann, stranger, code):
    page = ann.get("/")
    assert page.status == 200 and "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"] and not ann.cookie
    assert ann.post("visit", {"code": code}).json["invitation"] == {"name": "", "isNew": True}
    assert ann.get(f"/api/join?code={code}").status == 404
    for origin in ("", "null", "https://localhost", ann.headers["Origin"].replace("https", "http")):
        assert ann.post("join", {"code": code}, Origin=origin).status == 403
    assert ann.post("join", {"code": code}, Host="games.example.org").status == 421
    assert "only invited" in ann.post("join", {"name": "Ann"}).json["error"]
    assert "cannot be a name" in ann.post("join", {"code": code, "name": "\x1b[2J"}).json["error"]

    ann.cookie = planted = f"__Host-minigames-{ann.url.port}=planted"
    cookie = ann.post("join", {"code": f" {code.upper()} ", "name": " Ann "}).headers["Set-Cookie"]
    assert ann.cookie != planted and all(flag in cookie for flag in ("HttpOnly", "Secure", "SameSite=Strict"))
    assert ann.post("visit", {"code": code}).json["player"] == {"name": "Ann", "hasOtherKeys": False}
    assert "has been used" in stranger.post("join", {"code": code}).json["error"]
    for path in ("/games", "/games/all"):
        assert stranger.get(path).status == 401
    for client, headers, status in [(stranger, {}, 401), (ann, {"Origin": "https://localhost"}, 403)]:
        with client.open(**headers) as refused:
            assert refused.status == status


def bad_requests_are_refused(ann):
    for body in (b"", b"[]", b'{"code": 7}', b"[" * 3000, b"\xff", b" " * 5000):
        assert ann.post("visit", body).status in (400, 413)
    assert "player" in ann.post("visit", {"code": "\ud800"}).json
    for path in ("/static/../door.py", "/static/%2e%2e/door.py", "/public/game/1", "/games/1?format=../x"):
        assert ann.get(path).status == 404
    assert (
        ann.get("/static/xterm.js", **{"If-None-Match": ann.get("/static/xterm.js").headers["ETag"]}).status
        == 304
    )
    with ann.connect() as connection:  # the answer to a malformed header quotes it, and the log must not
        connection.sendall(f"GET / HTTP/1.1\r\nCookie : {ann.cookie}\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)


def links_reach_only_the_allowed_commands(ann):
    for link in ("/serve", "/export/1", "/play/pile/x"):
        with ann.open(link) as refused:
            assert refused.status == 400
    for link, refusal in [("/replay/%2Fetc%2Fpasswd", "not a valid"), ("/play/--seed=1", "no game called")]:
        with ann.open(link) as session:
            assert session.wait_for_end() == "" and refusal.encode() in session.output
    with ann.open("/play/pile?level=first&seed=1&plugin=x.py", tab="a") as session:
        session.expect('"link": "/game/1"')
        with ann.open("/game/1", tab="a") as again:
            assert "connected again" in session.wait_for_end()
            again.expect("Your move")
    assert json.loads(ann.get("/games/1").text)["unrated"] != "seed"


def an_analysis_is_saved_when_its_connection_ends(ann):
    """A tab that is closed says goodbye, and a phone that loses its signal does not."""
    for move, says_goodbye in [("Nf3", True), ("b4", False)]:
        with ann.open("/analyse/chess") as tab:
            tab.expect("Analysis").send(f"{move}\r")
            tab.expect(f"1. {move}")
            assert f"1. {move}" not in ann.get("/games/all?format=chess/pgn").text
            if says_goodbye:
                tab.send((1001).to_bytes(2), CLOSE)
        eventually(lambda move=move: f"1. {move}" in ann.get("/games/all?format=chess/pgn").text)


def an_analysis_waits_for_a_busy_store(ann, server):
    with Store(server.home / "minigames.db") as store, ann.open("/analyse/chess") as tab:
        tab.expect("Analysis").send("g3\r")
        tab.expect("1. g3")
        with store.database.transaction():
            tab.socket.close()
            time.sleep(STOP_GRACE + 1)
    eventually(lambda: "1. g3" in ann.get("/games/all?format=chess/pgn").text, 15)


def input_is_limited(ann):
    with ann.open() as session:
        for text in ("resize 99999 99999", "resize -1 x", "resize 0 0", "{", "resize 80 24"):
            session.send(text, TEXT)
        session.expect("LOBBY")
        session.begin_frame(BINARY, 1 << 30)
        session.wait_for_end()
        assert session.close_code == 1009
    for frame, kind, times in [(b"\x00" * 60_000, BINARY, 5), (b"x" * 60_000, TEXT, 30)]:
        with ann.open() as session:
            session.expect("LOBBY")
            with suppress(OSError):
                for _ in range(times):
                    session.send(frame, kind)
            assert "more input than this server allows" in session.wait_for_end()


def a_client_that_stops_reading_holds_up_nobody(server, ann, keep):
    bob = server.player(json.loads(server.operate("invite", "Bob", "--json"))["code"], exact=True)
    with ann.open("/room/chess/stalled?side=2", size="140 50") as session:
        session.expect("Waiting")
        shell, written = server.sessions()[-1], []
        rival = keep(bob.lines("play chess --room stalled"))
        session.expect("thinking")

        def has_stalled():
            session.send("\x0c")  # this draws the whole screen again
            written.append(shell.io_counters().write_chars)
            return written[-10:] == written[-1:] * 10

        eventually(has_stalled)
        rival.send("e4", "say anyone there?", "resign", "y")
        rival.expect("You lose")
        session.expect("You win")


def a_linked_browser_gets_no_more_than_its_key(server, keys, browser):
    carl, phone = server.player("carl"), browser()
    keys.write_text(f"{carl.public_key}\n")
    code = json.loads(carl.run("keys add --json"))["url"].partition("#")[2]
    with phone.join(code=code).open() as session:
        session.expect(carl.name)
        keys.write_text(f'command="status --json" {carl.public_key}\n')
        assert "new restrictions" in session.wait_for_end()
    with phone.open() as session:
        assert session.wait_for_end() == "" and session.output.strip() == b"[]"
    assert "only one command" in phone.post("link-device").json["error"]
    keys.write_text("")
    eventually(lambda: "player" not in phone.post("visit").json)


def a_ban_and_signing_out_end_the_sessions(server, ann, copy):
    with Store(server.home / "minigames.db") as store, ann.open() as session:
        accounts = Accounts(store.database)
        session.expect("LOBBY")
        accounts.set_banned(accounts.named("Ann").id, True)
        assert "banned" in session.wait_for_end() and "banned" in ann.get("/games/all").text
        accounts.set_banned(accounts.named("Ann").id, False)
    copy.cookie, token = ann.cookie, ann.cookie.partition("=")[2]
    assert not any(token.encode() in file.read_bytes() for file in server.home.iterdir() if file.is_file())
    with copy.open() as session:
        session.expect("LOBBY")
        ann.post("sign-out")
        assert "no longer allowed" in session.wait_for_end()
    assert "player" not in copy.post("visit").json


@pytest.mark.skipif(not HAPROXY, reason="HAProxy is not installed")
def test_an_open_door_behind_haproxy_as_documented(own_server, tmp_path, keep):
    certificate, listener = (
        write_certificate(tmp_path / "door.pem"),
        keep(socket.create_server(("127.0.0.1", 0))),
    )
    url = f"https://localhost:{listener.getsockname()[1]}"
    flags = ("--web-url", url, "--web-proxy", "127.0.0.2", "--max-per-address", 2, "--public-pages")
    server = own_server("--open", *flags, web=True)
    (tmp_path / "cfg").write_text(
        (ROOT / "docs/haproxy-web.cfg")
        .read_text()
        .replace("bind :443", f"bind fd@{listener.fileno()}")
        .replace("/etc/haproxy/games.example.org.pem", str(certificate))
        .replace("door 127.0.0.1:8080", f"door 127.0.0.1:{server.web_port} source 127.0.0.2")
    )
    command = [HAPROXY, "-db", "-f", tmp_path / "cfg"]
    proxy = keep(subprocess.Popen(command, pass_fds=[listener.fileno()], stderr=subprocess.DEVNULL))
    try:
        play_through_the_proxy(server, url, certificate, keep)
    finally:
        proxy.kill()
    assert "Traceback" not in server.output


def play_through_the_proxy(server, url, certificate, keep):
    claim = {"X-Forwarded-For": "192.0.2.7"}
    ann, bob = WebClient(url, certificate, claim).join("<i>Ann</i>"), server.player("bob")
    direct = WebClient(
        f"http://localhost:{server.web_port}", headers={**claim, "Origin": url, "Host": ann.url.netloc}
    )
    direct.join("Dora")
    eventually(lambda: "Dora" in server.output)
    assert server.output.count("linked a browser at 127.0.0.1") == 2 and "192.0.2.7" not in server.output

    server.operate("tournament", "create", "gomoku", "--name", "<b>Cup</b>")
    session = keep(ann.open("/tournament/%3Cb%3Ecup%3C%2Fb%3E")).expect("Standings")
    session.send("j")
    session.expect("withdraw")
    page = direct.get("/public/tournament/1").text
    assert "&lt;b&gt;Cup" in page and "&lt;i&gt;Ann" in page and "<b>" not in page and "<i>" not in page
    assert direct.get("/public/tournament/2").status == 404

    rival = keep(bob.lines("play pile -o stones=1 --private --side 2 --invite '<i>Ann</i>'"))
    rival.expect("Waiting")
    with ann.open("/invitation/1") as third:  # the limit is one for both doors
        assert "Too many connections from your address: the limit is 2" in third.wait_for_end()
    session.send("\x03")
    assert session.wait_for_end() == ""
    with ann.open("/invitation/1") as session:
        session.expect("Your move.").send("take 1\r")
        rival.expect("You lose")
    assert direct.get("/public/game/1").status == 404

    idle = [keep(direct.connect()) for _ in range(2 * WEB_SOCKETS_PER_BROWSER + 1)]
    assert select.select(idle, [], [], 20)[0]
    eventually(lambda: ann.post("join", {"name": "More"}).status == 429)
