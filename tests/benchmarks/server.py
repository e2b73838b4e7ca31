"""Measure a server with OpenSSH's clients on loopback: `python -m tests.benchmarks.server --help`. Linux only."""

import heapq
import os
import random
import selectors
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import count
from statistics import median, quantiles

import chess
import click
import psutil

from minigames.testing.emulator import ByteStream, Screen
from tests.host.server.crashes import VICTIMS, crash_once
from tests.host.server.support import Server

PLIES = 80
"""After so many, a player resigns and the two play a rematch."""


class Client:
    """The full-screen shell at 80×24. Its output is kept with its times, and emulated only after the run."""

    def __init__(self, selector, player, command):
        self.began = time.monotonic()
        self.process = subprocess.Popen(
            ["ssh", *player.ssh(command, "-tt")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env={**os.environ, "TERM": "xterm-256color"},
        )
        self.name, self.selector, self.chunks, self.awaited = player.name, selector, [], []
        selector.register(self.process.stdout, selectors.EVENT_READ, self)

    def type(self, text):
        self.process.stdin.write(text.encode())

    def wait_for(self, text):
        while text not in b"".join(data for _, data in self.chunks):
            assert time.monotonic() < self.began + 120, self.chunks
            pump(self.selector, 0.05)
        return self.chunks[-1][0] - self.began

    def close(self):
        self.selector.unregister(self.process.stdout)
        with self.process:
            self.process.kill()


def pump(selector, timeout):
    for key, _ in selector.select(max(0, timeout)):
        data = os.read(key.fd, 1 << 16)
        assert data, f"{key.data.name} was disconnected: {key.data.chunks[-2:]}"
        key.data.chunks.append((time.monotonic(), data))


def rest(selector, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pump(selector, end - time.monotonic())


def random_game(chance):
    while True:
        board, moves = chess.Board(), []
        while len(moves) < PLIES and not board.is_game_over():
            moves.append(board.san(move := chance.choice(list(board.legal_moves))))
            board.push(move)
        if not board.is_game_over():
            return moves


def script(white, black, games):
    """Yields once after each thing that one of the two players does."""
    for moves in games:
        for ply, move in enumerate(moves):
            mover, other = (black, white) if ply % 2 else (white, black)
            other.awaited.append((time.monotonic(), f"{mover.name} played {move}"))
            yield mover.type(f"{move}\r")
        yield white.type("\x12\x1b[B\r")
        yield white.type("\x07")
        yield black.type("\x07")
        yield
        white, black = black, white


def delays(chunks, awaited):
    """The seconds from each move's keys to its report on this screen, or infinity if it never came."""
    screen = Screen(80, 24)
    stream, waiting, found = ByteStream(screen), list(awaited), []
    for when, data in chunks:
        stream.feed(data)
        status = "".join(screen.buffer[23][x].data for x in range(80)).rstrip()
        for at, (sent, text) in enumerate(waiting):
            if sent > when:
                break
            # A warning can take the report's place, and the screen has been redrawn with the move then too.
            if status.endswith(text) or (at == 0 and ("repetition" in status or "Low on time" in status)):
                found += [when - earlier for earlier, _ in waiting[: at + 1]]
                del waiting[: at + 1]
                break
    return found + [float("inf")] * len(waiting)


def usage(server):
    """The proportional memory in MB, and the seconds of CPU, of the server with all of its processes."""
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    memory = sum(process.memory_full_info().pss for process in processes) / 1e6
    return memory, cpu_seconds(processes)


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


@click.group()
def main():
    pass


@main.command()
@click.option("--players", default=100, show_default=True)
@click.option("--seconds", default=600, show_default=True)
@click.option("--clock", help="Such as 15+10. A running clock redraws both screens each second.")
@click.option("--sample", default=20, show_default=True, help="How many screens are emulated for the delays.")
def load(players, seconds, clock, sample):
    """Pairs play Chess, and each player moves every two seconds."""
    chance, selector = random.Random(1), selectors.DefaultSelector()
    games = [random_game(chance) for _ in range(50)]
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Server(home, "--open", "--max-load", 1000))
        empty, clients, queue, order = usage(server)[0], [], [], count()
        for table in range(players // 2):
            for expected in (b"Waiting", b"Info"):
                command = f"play chess --room {table}" + (f" --clock {clock}" if clock else "")
                clients.append(Client(selector, server.player("p"), command))
                stack.callback(clients[-1].close)
                clients[-1].wait_for(expected)
        rest(selector, 2)
        processes = [psutil.Process(server.process.pid), *server.descendants()]
        before = cpu_seconds(processes)
        rest(selector, 20)
        print(f"{players} players, idle: {(cpu_seconds(processes) - before) / 20:.1%} of a core")
        memory, before = usage(server)
        print(f"Memory: {empty:.0f} MB with nobody; {memory / players:.1f} MB a player at the start")
        start = time.monotonic()
        for white, black in zip(clients[::2], clients[1::2], strict=True):
            play = script(white, black, chance.choices(games, k=seconds // PLIES + 1))
            heapq.heappush(queue, (start + chance.random(), next(order), play))
        # Reading every process's memory map takes a core for a while, so another process does it.
        samplers = stack.enter_context(ProcessPoolExecutor(1))
        samples = []
        while (now := time.monotonic()) < start + seconds:
            pump(selector, queue[0][0] - now)
            while queue[0][0] <= time.monotonic():
                due, _, play = heapq.heappop(queue)
                next(play)
                heapq.heappush(queue, (due + 1, next(order), play))
            if now > start + 120 * (len(samples) + 1):
                samples.append(samplers.submit(memory_of, [process.pid for process in processes]))
        busy, relay = cpu_seconds(processes) - before, cpu_seconds(processes[:1])
        rest(selector, 3)
        memories = [sample.result() for sample in samples] + [usage(server)[0]]
        print("  then, every two minutes:", ", ".join(f"{memory / players:.1f}" for memory in memories))
        print(
            f"CPU in play: {busy / seconds:.0%} of a core, of which the server's own process {relay / seconds:.0%}"
        )
        waits = []
        for _ in range(20):
            visitor = Client(selector, server.player("visitor"), "")
            waits.append(visitor.wait_for(b"LOBBY"))
            visitor.close()
        print(f"From starting ssh to the lobby: median {median(waits):.2f} s, longest {max(waits):.2f} s")
    with ProcessPoolExecutor() as pool:
        chosen = chance.sample(clients, min(sample, players))
        found = pool.map(delays, [client.chunks for client in chosen], [client.awaited for client in chosen])
        times = [1000 * delay for screen in found for delay in screen]
    arrived = [delay for delay in times if delay < float("inf")]
    percentiles = quantiles(arrived, n=100)
    print(
        f"From a move's keys to the other screen, {len(arrived)} of {len(times)} moves: "
        + ", ".join(f"p{rank} {percentiles[rank - 1]:.0f} ms" for rank in (50, 95, 99))
    )


def memory_of(pids):
    os.nice(19)
    return sum(psutil.Process(pid).memory_full_info().pss for pid in pids) / 1e6


@main.command()
@click.option("--times", default=50, show_default=True, help="For each kind of process.")
def crashes(times):
    """Kill the server, a player's process and the fork server at random moments of a game."""
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as home, Server(home, "--open") as server:
        for victim in VICTIMS:
            shown = [crash_once(server, chance, victim) for _ in range(times)]
            print(
                f"{victim}: killed {times} times, after {min(shown)} to {max(shown)} moves. "
                f"All {sum(shown)} moves that were shown are stored, and no process was left."
            )


if __name__ == "__main__":
    main()
