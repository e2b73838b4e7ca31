"""Measure a server on loopback: `python -m tests.benchmarks.server --help`. Linux only."""

import heapq
import json
import os
import random
import selectors
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from statistics import median, quantiles

import chess
import click
import psutil

from minigames.testing.emulator import ByteStream, Screen
from tests.host.server.crashes import VICTIMS, crash_once
from tests.host.server.support import Server
from tests.host.server.web.browser import PHONE, Tab, chromium
from tests.host.server.web.client import WebClient, write_certificate

OPENING_SECONDS = 20
"""Every table begins in the same second, and a process's first moves cost it more than its later ones."""
UNSEEN = object()
"""A player waits for the bell of their turn, since a move that is typed early may be refused."""
PLIES = 80
"""After so many, a player resigns and the two play a rematch."""
RANKS = (50, 95, 99)
TIME_FRAMES = """({terminal}) => {
    let arrived = null;
    const write = terminal.write.bind(terminal);
    window.times = [];
    terminal.write = (data) => { arrived ??= performance.now(); write(data); };
    terminal.onRender(() => { if (arrived) times.push(performance.now() - arrived); arrived = null; });
}"""


class Client:
    """The full-screen shell at 80×24. Its output is kept with its times, and emulated only after the run."""

    def __init__(self, selector, name, stream):
        self.name, self.selector, self.stream, self.chunks, self.awaited = name, selector, stream, [], []
        selector.register(stream, selectors.EVENT_READ, self)

    def wait_for(self, text):
        while text not in b"".join(data for _, data in self.chunks):
            assert time.monotonic() < self.began + 120, self.chunks
            pump(self.selector, 0.05)
        return self.chunks[-1][0] - self.began

    def close(self):
        self.selector.unregister(self.stream)


class SshClient(Client):
    door = "SSH"

    def __init__(self, selector, server, room=None, clock=None):
        player = server.player("p")
        command = "" if room is None else f"play chess --room {room}" + (f" --clock {clock}" if clock else "")
        self.began = time.monotonic()
        self.process = subprocess.Popen(
            ["ssh", *player.ssh(command, "-tt")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env={**os.environ, "TERM": "xterm-256color"},
        )
        super().__init__(selector, player.name, self.process.stdout)

    def type(self, text):
        self.process.stdin.write(text.encode())

    def read(self):
        return os.read(self.stream.fileno(), 1 << 16) or None

    def close(self):
        super().close()
        with self.process:
            self.process.kill()


class SocketClient(Client):
    """It speaks the page's protocol. Like the terminal behind OpenSSH's client, the browser is left out."""

    door = "The web"

    def __init__(self, selector, server, room, clock, certificate):
        name, self.began = f"p{next(server.numbers)}", time.monotonic()
        browser = WebClient(f"https://localhost:{server.web_port}", certificate).join(name)
        self.session = browser.open(f"/room/chess/{room}" + (f"?clock={clock}" if clock else ""))
        super().__init__(selector, name, self.session.socket)

    def type(self, text):
        self.session.send(text)

    def read(self):
        return self.session.read()

    def close(self):
        super().close()
        self.stream.close()


def pump(selector, timeout):
    for key, _ in selector.select(max(0, timeout)):
        data = key.data.read()
        assert data is not None, f"{key.data.name} was disconnected: {key.data.chunks[-2:]}"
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
    """Yields once after each thing that one of the two players does, and `UNSEEN` while a move is yet to be shown."""
    for moves in games:
        for ply, move in enumerate(moves):
            mover, other = (black, white) if ply % 2 else (white, black)
            while ply and not any(
                when > mover.awaited[-1][0] and b"\a" in data for when, data in mover.chunks[-9:]
            ):
                yield UNSEEN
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
@click.option(
    "--browsers", default=0, show_default=True, help="How many of them come by the web door, over TLS."
)
def load(players, seconds, clock, sample, browsers):
    """Pairs play Chess, and each player moves every two seconds."""
    chance, selector = random.Random(1), selectors.DefaultSelector()
    games = [random_game(chance) for _ in range(50)]
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        certificate = write_certificate(Path(home, "door.pem"))
        tls = ["--web-cert", certificate] if browsers else []
        server = stack.enter_context(Server(home, "--open", "--max-load", 1000, *tls, web=bool(browsers)))
        web_tables = chance.sample(range(players // 2), browsers // 2)
        empty, clients, queue, order = usage(server)[0], [], [], count()
        for table in range(players // 2):
            for expected in (b"Waiting", b"Info"):
                place = selector, server, table, clock
                clients.append(
                    SocketClient(*place, certificate) if table in web_tables else SshClient(*place)
                )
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
                due = time.monotonic() + 0.1 if next(play) is UNSEEN else due + 1
                heapq.heappush(queue, (due, next(order), play))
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
            visitor = SshClient(selector, server)
            waits.append(visitor.wait_for(b"LOBBY"))
            visitor.close()
        print(f"From starting ssh to the lobby: median {median(waits):.2f} s, longest {max(waits):.2f} s")
    with ProcessPoolExecutor() as pool:
        chosen = chance.sample(clients, min(sample, players))
        found = pool.map(delays, [client.chunks for client in chosen], [client.awaited for client in chosen])
        times, later = {}, []
        for client, screen in zip(chosen, found, strict=True):
            times.setdefault(client.door, []).extend(1000 * delay for delay in screen)
            sent = zip(client.awaited, screen, strict=True)
            later += [1000 * delay for (when, _), delay in sent if when > start + OPENING_SECONDS]
    print("From a move's keys to the other screen:")
    if later[1:]:
        ranks = quantiles(later, n=100)
        print(f"  After the first {OPENING_SECONDS} s: {in_words(ranks[rank - 1] for rank in RANKS)}")
    figures = {}
    for door, all_times in sorted(times.items()):
        arrived = [delay for delay in all_times if delay < float("inf")]
        figures[door] = [quantiles(arrived, n=100)[rank - 1] for rank in RANKS]
        print(f"  {door}, {len(arrived)} of {len(all_times)} moves: {in_words(figures[door])}")
    if len(figures) == 2:
        print(
            f"  The web is later by: {in_words(web - ssh for ssh, web in zip(*figures.values(), strict=True))}"
        )


def in_words(percentiles):
    return ", ".join(f"p{rank} {delay:.0f} ms" for rank, delay in zip(RANKS, percentiles, strict=True))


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


@main.command()
def browser():
    """Chromium, as a phone: the time from an invitation to a first move, and to draw a frame that has arrived."""
    with tempfile.TemporaryDirectory() as home, Server(home, web=True) as server, chromium() as program:
        rival = server.player(json.loads(server.operate("invite", "Rival", "--json"))["code"], exact=True)
        code = json.loads(server.operate("invite", "--json"))["code"]
        with rival.lines("play chess --room club --side 2") as other, Tab(program, PHONE) as tab:
            other.expect("Waiting")
            first, *moves = random_game(random.Random(1))[:40]
            began = time.monotonic()
            tab.join(f"{server.url}/room/chess/club#{code}", "Ada").wait_for("Your move")
            tab.wait_until_fitted()
            squares = chess.Board().parse_san(first).uci()
            tab.move(squares[:2], squares[2:])
            other.expect("Ada played")
            print(f"From opening the link to a first move, by a script: {time.monotonic() - began:.1f} s")
            tab.ask(TIME_FRAMES)
            for ply, move in enumerate(moves):
                if ply % 2:
                    tab.ask("(screen, keys) => screen.type(keys)", f"{move}\r")
                    other.expect("Ada played")
                else:
                    other.send(move)
                    tab.wait_for(f"Rival played {move}")
            times = quantiles(tab.page.evaluate("window.times"), n=100)
            print(f"From a frame's arrival until it is drawn: {in_words(times[rank - 1] for rank in RANKS)}")


if __name__ == "__main__":
    main()
