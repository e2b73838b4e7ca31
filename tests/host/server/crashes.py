"""Kills a server's processes in the middle of a game. The tests do it a few times, and the benchmark many."""

import re
import time
from contextlib import ExitStack

import psutil

from tests.host.server.support import is_running
from tests.processes import eventually

VICTIMS = ("server", "player", "fork server")


def crash_once(server, random, victim):
    """Two scripts play as fast as they can. Returns how many moves their clients had been shown."""
    ann, bob = server.player("ann"), server.player("bob")
    cells = [f"{column}{row}" for row in range(1, 20) for column in "abcdefghijklmnopqrs"]
    # Pairs of columns alternate, and so do rows, so that nobody makes five.
    sides = [
        [cell for at, cell in enumerate(cells) if (at % 19 // 2 + at // 19) % 2 == side] for side in (0, 1)
    ]
    with ExitStack() as stack:
        clients = []
        for player in (ann, bob):
            clients.append(stack.enter_context(player.lines(f"play gomoku -o size=19 --room {ann.name}")))
            clients[-1].expect(r"Waiting for players|, game \d+\.")
        id = int(clients[0].expect(r", game (\d+)\.")[1])
        processes = server.descendants()
        target = {
            "server": psutil.Process(server.process.pid),
            "player": random.choice(server.sessions()[-2:]),
            "fork server": server.fork_server(),
        }[victim]
        for client, moves in zip(clients, sides, strict=True):
            client.send(*moves[:170])
        clients[1].expect("played")
        deadline = time.monotonic() + random.uniform(0, 0.4)
        while time.monotonic() < deadline:
            assert all(client.received for client in clients)
        target.kill()
        if victim == "player":
            eventually(lambda: any("ended unexpectedly" in client.received for client in clients))
        shown = {move for client in clients for move in re.findall(r" played (\w+)\n", client.received)}
    survivors = [server.fork_server()] if victim == "player" else []
    eventually(lambda: not any(is_running(process) for process in processes if process not in survivors), 15)
    if victim == "server":
        server.process.wait()
        server.start()
    with server.store(ann) as store:
        assert shown <= set(store.games.load(id).state.record.moves)
        assert store.database.read("PRAGMA integrity_check") == [("ok",)]
    assert f"game {id}." in bob.run("resume", input="quit\n")
    return len(shown)
