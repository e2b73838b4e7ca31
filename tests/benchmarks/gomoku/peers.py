"""A plugin that adds the peer at $GOMOKU_PEER as the opponents `c-engine` and `rapfi`."""

import http.client
import json
import os
import socket
import subprocess
import time

from minigames import Budget, Decision, Opponent, cell_name, hookimpl
from minigames_gomoku.formats.document import row_and_column
from minigames_gomoku.protocols.gomocup import engines

C_PLAYER = {"player": "AI", "depth": 4}
C_RADIUS = 2
START_TRIES = 500


def ask(port, game):
    for _ in range(START_TRIES):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        try:
            connection.request("POST", "/gomoku/play", json.dumps(game))
            return json.load(connection.getresponse())
        except ConnectionRefusedError:
            time.sleep(0.01)
        finally:
            connection.close()
    raise RuntimeError("the C daemon did not start")


def c_engine(turn):
    """The C daemon is stateless, and spins while idle, so each move gets a new one."""
    size = turn.state.size
    moves = [{f"{'XO'[n % 2]} (AI)": row_and_column(move, size)} for n, move in enumerate(turn.history)]
    game = {"X": C_PLAYER, "O": C_PLAYER, "board_size": size, "radius": C_RADIUS, "moves": moves}
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [os.environ["GOMOKU_PEER"], "-b", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as daemon:
        try:
            point = ask(port, game)["moves"][len(moves)][f"{'XO'[len(moves) % 2]} (AI)"]
        finally:
            daemon.kill()
    row, column = (
        point if isinstance(point, list) else (int(point[1:]) - 1, "ABCDEFGHJKLMNOPQRST".index(point[0]))
    )
    yield Decision(move=cell_name(column, size - 1 - row))


@hookimpl
def minigames_opponents(game):
    if game.id != "gomoku":
        return []
    rapfi = {"command": os.environ["GOMOKU_PEER"], "options": {"max_node": int(os.environ["GOMOKU_NODES"])}}
    return [
        Opponent(id="c-engine", think=c_engine, budget=Budget(seconds=300)),
        *engines.opponents({"engines": {"rapfi": rapfi}}),
    ]
