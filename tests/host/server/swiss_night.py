"""Scripted OpenSSH players play a Swiss of Pile, while the server is killed and started again."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from zlib import crc32

from tests.processes import eventually

STONES = 7
EVENT = re.compile(r"North: (\S+), East: (\S+)\.|\b(\d) stones?\n|is over: ")


def winner(north, east):
    """Arranged beforehand, so that every result can be checked."""
    return north if crc32(f"{north} {east}".encode()) % 2 else east


def move_for(stones, north, east):
    """The seat to move, and its move. North takes three, and then two of the rest if it is to lose."""
    return {
        7: (north, 3),
        4: (east, 1),
        3: (north, 3 if winner(north, east) == north else 2),
        1: (east, 1),
    }.get(stones)


def attend(player, timeout):
    """Play every round, and connect again whenever the server has gone."""

    def connection():
        with player.lines("tournament play night") as client:
            names = None
            try:
                while (event := client.expect(EVENT, timeout))[0] != "is over: ":
                    names = event.group(1, 2) if event[1] else names
                    mover, stones = (event[3] and move_for(int(event[3]), *names)) or (None, 0)
                    if mover == player.name:
                        client.send(f"take {stones}")
            except (AssertionError, BrokenPipeError):
                assert client.process.wait(10) != 0, client.received
                return False
        return True

    eventually(connection, timeout)


def play_swiss(server, size, rounds, kill_after, timeout=120):
    """`kill_after` has the numbers of results at which the server is killed. Returns the players."""
    players = [server.player("p") for _ in range(size)]
    players[0].run(f"tournament create pile --name Night --rounds {rounds} --break 0 -o stones={STONES}")
    for player in players:
        assert "You are in Night" in player.run("tournament join night")
    assert "has started" in players[0].run("tournament start night")
    with ThreadPoolExecutor(size) as threads, server.store(players[0]) as store:
        attending = [threads.submit(attend, player, timeout) for player in players]
        decided = "SELECT count(*) >= ? FROM boards WHERE points != '[]'"
        for results in kill_after:
            eventually(lambda results=results: store.database.read(decided, [results])[0][0], timeout)
            server.process.kill()
            server.process.wait()
            server.start()
        for one in attending:
            one.result()
    boards = json.loads(players[0].run("tournament boards night --json"))
    assert Counter(board["round"] for board in boards) == dict.fromkeys(range(1, rounds + 1), size // 2)
    assert len({frozenset(board["players"]) for board in boards}) == len(boards)
    wins = Counter(winner(*board["players"]) for board in boards)
    for board in boards:
        assert board["points"] == [name == winner(*board["players"]) for name in board["players"]], board
    table = json.loads(players[0].run("tournament standings night --json"))
    assert {row["name"]: row["points"] for row in table} == {one.name: wins[one.name] for one in players}
    return players
