"""Games, strategies and a real daemon for these tests."""

import http.client
import io
import json
import re
import socket
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from minigames_gomoku import GAME
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.rules import Gomoku
from tests.processes import eventually

BIN = Path(sys.executable).parent
FORMATS = files("minigames_gomoku.formats")
SCHEMA = Draft202012Validator(json.loads((FORMATS / "schema.json").read_text(encoding="utf-8")))
QUICK = settings(max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))

JSON, PSQ, SGF, MOVES, PLAYOK, REC, RIF = GAME.formats
WRITTEN = [kind for kind in GAME.formats if kind.write]

FOUR_EACH = [[7, 3], [0, 0], [7, 4], [0, 1], [7, 5], [0, 2], [7, 6], [0, 3]]
FIVE = [*FOUR_EACH, [7, 7]]
SIX = [[7, 2], [0, 0], [7, 3], [0, 2], [7, 4], [0, 4], [7, 6], [0, 6], [7, 7], [0, 8], [7, 5]]
QUIET = [[3, 3], [3, 11], [11, 11], [11, 3], [7, 7], [7, 1], [1, 7], [13, 7]]

JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 25)
    | st.sampled_from([10**400, 1e300, "J7", "I7", "AI", "human", "none", "X", "\ud800", "\x1b[2J"])
    | st.floats()
    | st.text(max_size=5),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(max_size=2), values, max_size=2),
    max_leaves=4,
)


def read_all(kind, text, skip=0):
    return list(kind.read(io.StringIO(text), skip))


def read(kind, data):
    (transcript,) = read_all(kind, data if isinstance(data, str) else json.dumps(data))
    return transcript


def replayed(transcript):
    """The outcome on the board, after checking the promise that a verified transcript makes."""
    rules = Gomoku(Options(**transcript.options))
    state = rules.start(0)
    for move in transcript.moves:
        assert move in rules.moves(state)
        state = rules.play(state, move)
    assert rules.outcome(state) in (None, transcript.outcome)
    return rules.outcome(state)


def picture(cells, symbols="XO"):
    """A `board_state` of 15 rows."""
    stones = {tuple(cell): symbols[ply % 2] for ply, cell in enumerate(cells)}
    return [" ".join(stones.get((row, column), ".") for column in range(15)) for row in range(15)]


def lettered(cells, first_row):
    return [f"{'ABCDEFGHJKLMNOP'[column]}{row + first_row}" for row, column in cells]


def game(cells=(), depth=2, **fields):
    return {
        "X": {"player": "AI", "depth": depth},
        "O": {"player": "AI", "depth": depth},
        "board_size": 15,
        "moves": [{f"{'XO'[ply % 2]} (AI)": cell} for ply, cell in enumerate(cells)],
        **fields,
    }


def slow_game(**fields):
    """One whose full search visits over 100,000 positions."""
    return game(QUIET, depth=6, radius=4, board_size=19, **fields)


def last_cell(reply):
    return next(cell for key, cell in reply["moves"][-1].items() if key[0] in "XO")


def sample():
    return json.loads((FORMATS / "sample-game.json").read_text())


@st.composite
def damaged_games(draw):
    """A good game with one value, at any depth, replaced or removed."""
    data = sample() | {"undo": True, "undo_limit": 5, "game_type": "standard", "name": "n"}
    data["moves"] = data["moves"][:3]
    parent, key = data, draw(st.sampled_from([*data, "moves", "moves", "X"]))
    while isinstance(parent[key], dict | list) and draw(st.integers(0, 3)):
        parent = parent[key]
        key = draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
    if draw(st.integers(0, 5)):
        parent[key] = draw(JSON_VALUES)
    else:
        del parent[key]
    return json.dumps(data)


def ask(port, method, path, body=None, headers=None):
    """The status, the JSON and the headers of a reply."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers or {})
        reply = connection.getresponse()
        return reply.status, json.loads(reply.read() or "null"), reply.headers
    finally:
        connection.close()


class Daemon:
    """The installed `gomoku-httpd`, on free loopback ports."""

    def __init__(self, log, *flags, prelude=""):
        """`prelude` is Python to run in the daemon's process before it starts."""
        self.log = log
        log.touch()
        script = f"{prelude}\nfrom minigames_gomoku.protocols.httpd import main\nmain()"
        program = [sys.executable, "-c", script] if prelude else [BIN / "gomoku-httpd"]
        command = [*program, "-b", "0", "-a", "0", "-w", "1", "-l", log, *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        eventually(lambda: self.logged("Listening on 127.0.0.1 port") or self.process.poll() is not None)
        (self.port,) = self.logged("Listening on 127.0.0.1 port")
        (self.agent_port,) = self.logged("Agent check on 127.0.0.1 port")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def logged(self, words):
        return [int(number) for number in re.findall(rf"{words} (\d+)", self.log.read_text())]

    def workers(self):
        return [int(pid) for pid in re.findall(r"Worker (\d+) started", self.log.read_text())]

    def get(self, path):
        return ask(self.port, "GET", path)[:2]

    def post(self, body):
        return ask(self.port, "POST", "/gomoku/play", body)[:2]

    def play(self, body):
        status, reply = self.post(body)
        assert status == 200, reply
        SCHEMA.validate(reply)
        return reply

    def agent(self):
        with socket.create_connection(("127.0.0.1", self.agent_port), timeout=60) as connection:
            return connection.makefile().read()

    def wait_until_busy(self):
        eventually(lambda: self.get("/ready")[0] == 503)
