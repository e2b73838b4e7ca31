"""A broken or odd browser at the web door of a server on loopback, while two other people play."""

import json
import re
import select
from collections import Counter
from contextlib import suppress
from random import Random
from urllib.parse import quote

from tests.fuzzing.mutations import NUMBERS, mutated, mutated_json, mutated_text
from tests.host.server.support import Server
from tests.host.server.web.client import BINARY, CLOSE, PING, PONG, TEXT, WebClient, WebSocket
from tests.monkey import TEXTS as TYPED

PAGES = [
    *["/", "/static/main.js", "/games", "/games/1?format=go/sgf", "/games/all", "/public/game/1"],
    *["/public/tournament/1", "/room/go/club?clock=5+3&option=size=9"],
]
LINKS = [
    *["/", "/home", "/game/1", "/replay/1", "/analyse/1", "/invitation/1", "/tournament/1", "/learn/hex"],
    *[
        "/room/hex/odd?clock=5+3&option=size=5&side=2&private",
        "/play/go?preset=9x9&seats=human,human&skin=plain",
    ],
    *["/play/hearts?level=random&unrated", "/puzzle/morris?theme=mill"],
]
FORMS = ["visit", "visit", "join", "join", "link-device"]
HEADERS = [
    *["Transfer-Encoding: chunked", "Content-Length: 7", "Content-Encoding: gzip", "Expect: 100-continue"],
    *["Accept-Encoding: gzip, br", 'If-None-Match: W/"1"', "Range: bytes=0-9", "X-Forwarded-For: 127.0.0.1"],
    *[
        'Cookie: theme=dark; a="b\\073"; $Path=/; =',
        "Upgrade: h2c",
        "Content-Type: text/plain; charset=utf-16",
    ],
]
UPGRADE = [
    *["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"],
    *["Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", "Sec-WebSocket-Extensions: permessage-deflate"],
    "Sec-WebSocket-Protocol: chat",
]
SIDES = [0, 1, 2, 3, 7, 20, 45, 80, 500, 501, 99999]


def rough_browser(server: Server, seeds: range) -> Counter:
    """Returns how many replies had each status. The server must be open, and have public pages."""
    odd, ann, bob = (WebClient(server.url).join(name) for name in ("Odd", "Ann", "Bob"))
    statuses = Counter()
    with odd.open("/play/go?seats=human,human") as own:
        own.expect("Black to move").send("/resign\r")
        own.expect("Resign?").send("\x1b[B\r")
        own.expect("wins")
    with ann.open("/room/gomoku/calm") as first:
        first.expect("Waiting")
        with bob.open("/room/gomoku/calm") as second:
            first.expect("Your move")
            _stray_byte_in_each_header(odd)
            for seed in seeds:
                try:
                    random = Random(seed)
                    status = (_session if seed % 8 == 0 else _request)(odd, random)
                    assert status < 500, status
                except BaseException as error:
                    error.add_note(f"The seed was {seed}.")
                    raise
                statuses[status] += 1
            first.send("h8\r")
            second.expect("h8").send("j10\r")
            first.expect("j10")
    server.assert_no_traceback()
    assert all(re.match(r"\d{4}-", line) for line in server.output.partition("'Odd'")[2].splitlines()[1:])
    return statuses


def _stray_byte_in_each_header(browser: WebClient) -> None:
    for start in ("GET /socket", "GET /", "POST /api/visit", "PUT /"):
        lines = [*_head(browser, start, b"{}"), f"Cookie: {browser.cookie}"]
        lines += UPGRADE if "socket" in start else []
        for line in (*lines[1:], *HEADERS):
            damaged = [one.encode() for one in lines if one != line] + [line.encode() + b"\xb7"]
            assert _status(browser, damaged, b"{}", 0.5) < 500, (start, line)


def _request(browser: WebClient, random: Random) -> int:
    method, path, body, more = (
        "GET",
        random.choice(PAGES),
        b"",
        random.sample(HEADERS, random.choice([0, 0, 1])),
    )
    if (roll := random.random()) < 0.35:
        method, path = "POST", f"/api/{random.choice(FORMS)}"
        body = json.dumps({"name": f"Guest {random.randrange(10**6)}", "code": "join-abcdefgh"}).encode()
        body = mutated_json(random, body) if random.random() < 0.7 else body
    elif roll < 0.5:
        path, more = f"/socket?link={quote(random.choice(LINKS))}&size=80+24&tab=1", more + UPGRADE
    elif roll < 0.55:
        method = random.choice(["HEAD", "OPTIONS", "PUT", "CONNECT", "get"])
    if random.random() < 0.3:
        path = quote(mutated_text(random, path), safe="/?=&%+", errors="surrogateescape")
    cookie = [] if path == "/api/join" else [f"Cookie: {browser.cookie}"]
    lines = [line.encode() for line in (*_head(browser, f"{method} {path}", body), *cookie, *more)]
    if random.random() < 0.6:
        at = random.randrange(len(lines))
        lines[at] = mutated(random, lines[at])
    return _status(browser, lines, body, 0 if random.random() < 0.05 else 0.5)


def _head(browser: WebClient, start: str, body: bytes) -> list[str]:
    site = [f"Host: {browser.url.netloc}", f"Origin: {browser.headers['Origin']}"]
    return [f"{start} HTTP/1.1", *site, f"Content-Length: {len(body)}"]


def _status(browser: WebClient, lines: list[bytes], body: bytes, patience: float) -> int:
    """That of the first reply, or 0 if there is none. A damaged request may never be complete."""
    with browser.connect() as connection, suppress(ConnectionError):
        connection.sendall(b"\r\n".join([*lines, b"", body]))
        if select.select([connection], [], [], patience)[0]:
            status = re.match(rb"HTTP/\d\.\d (\d+)", connection.recv(64))
            return int(status[1]) if status else 0
    return 0


def _session(browser: WebClient, random: Random) -> int:
    link, size = random.choice(LINKS), "{} {}".format(*random.choices(SIDES, k=2))
    if random.random() < 0.5:
        link = quote(mutated(random, link.encode())[:2000], safe="/?=&%+,")
    with browser.open(link, size, random.choice(["", "1", "é"])) as terminal, suppress(ConnectionError):
        if terminal.status == 101:
            _read_a_little(terminal, 5)
            for _ in range(random.randrange(12)):
                _send_frame(terminal, random)
                _read_a_little(terminal, 0.01)
            said = terminal.output.decode(errors="replace") + (terminal.ending or "")
            assert not re.search("Traceback|went wrong|unexpectedly", said), (link, size, said[-1000:])
    return terminal.status


def _read_a_little(terminal: WebSocket, seconds: float) -> None:
    terminal.socket.settimeout(seconds)
    with suppress(TimeoutError):
        terminal.output += terminal.read() or b""


def _send_frame(terminal: WebSocket, random: Random) -> None:
    resize = "resize {} {}".format(*random.choices(SIDES, k=2))
    match random.randrange(12):
        case 0 | 1 | 2 | 3:
            terminal.send(resize, TEXT)
        case 4:
            terminal.send(mutated(random, random.choice([resize, "ping"]).encode()), TEXT)
        case 5 | 6 | 7:
            terminal.send(mutated(random, random.choice(TYPED).encode()))
        case 8:  # a report from the mouse or the cursor
            numbers = random.choices([*NUMBERS, *map(str, SIDES)], k=3)
            terminal.send(random.choice(["\x1b[<{};{};{}M", "\x1b[{};{}R", "\x1b[M{}{}{}"]).format(*numbers))
        case 9:
            terminal.send(
                random.randbytes(random.choice([0, 1, 2, 126])), random.choice([PING, PONG, CLOSE, 0, 3])
            )
        case 10:  # a message in two fragments, cut inside a character
            first, last = bytes([random.choice([TEXT, BINARY]), 0x81, 0, 0, 0, 0, 0xC3]), b"\xa9"
            terminal.socket.sendall(first)
            terminal.send(last, 0)
        case 11:
            terminal.begin_frame(random.randrange(128), random.choice([5, 1 << 20, (1 << 64) - 1]), b"ab")
