"""Load on gomoku-httpd, or on the C daemon: requests a second, validity of the replies, and memory."""

import asyncio
import json
import socket
import statistics
import subprocess
import sys
import time
from collections import Counter
from importlib.resources import files
from itertools import cycle
from pathlib import Path

import click
import psutil
from jsonschema import Draft202012Validator

from minigames_gomoku.formats.document import Document, row_and_column

SIZE = 15
PATIENCE_SECONDS = 120
PAUSE_AFTER_503 = 0.1
SCHEMA_SAMPLE = 200


def requests(positions, depth):
    for line in positions:
        case = json.loads(line)
        if case.get("options", {}).get("size", SIZE) == SIZE:
            player = {"player": "AI", "depth": depth}
            moves = [
                {f"{'XO'[n % 2]} (AI)": row_and_column(move, SIZE)} for n, move in enumerate(case["moves"])
            ]
            yield json.dumps(
                {"X": player, "O": player, "board_size": SIZE, "radius": 2, "moves": moves}
            ).encode()


async def exchange(port, route, body=b""):
    """One request on a connection of its own, as the C client makes it."""
    started = time.monotonic()
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            head = f"{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\nConnection: close"
            writer.write(head.encode() + b"\r\n\r\n" + body)
            head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
            writer.close()
        status = int(head.split()[1])
    except (OSError, IndexError) as error:
        status, reply = type(error).__name__, b""
    return status, reply, time.monotonic() - started


async def load(port, family, bodies, clients, seconds):
    while (await exchange(port, "GET /health"))[0] != 200:
        await asyncio.sleep(0.1)
    results, memory, health = [], [], []
    started, cpu = time.monotonic(), cpu_seconds(family)

    async def client():
        while time.monotonic() - started < seconds:
            body = next(bodies)
            results.append((body, *await exchange(port, "POST /gomoku/play", body)))
            if results[-1][1] != 200:
                await asyncio.sleep(PAUSE_AFTER_503)

    async def watch():
        while time.monotonic() - started < seconds:
            await asyncio.sleep(seconds / 60)
            health.append((await exchange(port, "GET /health"))[2])
            memory.append(sum(process.memory_info().rss for process in family()) / 2**20)

    await asyncio.gather(watch(), *(client() for _ in range(clients)))
    return results, memory, health, time.monotonic() - started, cpu_seconds(family) - cpu


def cpu_seconds(family):
    return sum(sum(process.cpu_times()[:2]) for process in family())


def adds_one_legal_move(body, reply):
    try:
        before, after = ([move.point for move in Document.parse(text).moves] for text in (body, reply))
    except ValueError:
        return False
    return after[:-1] == before


@click.command()
@click.argument("positions", type=click.File())
@click.option("--peer", type=click.Path(exists=True), help="Measure this C daemon instead.")
@click.option("--depth", default=2)
@click.option("--clients", default=50)
@click.option("--seconds", default=60.0)
@click.option("--workers", default=1)
def main(positions, peer, depth, clients, seconds, workers):
    """POSITIONS has a JSON object on each line, with the `moves` of an unfinished game."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program = [peer] if peer else [Path(sys.executable).with_name("gomoku-httpd"), "-w", str(workers)]
    bodies = cycle(list(requests(positions, depth)))
    with subprocess.Popen([*program, "-b", f"127.0.0.1:{port}", "-L", "ERROR"]) as daemon:
        root = psutil.Process(daemon.pid)
        try:
            run = load(port, lambda: [root, *root.children()], bodies, clients, seconds)
            results, memory, health, elapsed, cpu = asyncio.run(run)
        finally:
            daemon.terminate()

    statuses = Counter(status for _, status, _, _ in results)
    served = [(body, reply, wait) for body, status, reply, wait in results if status == 200]
    invalid = sum(not adds_one_legal_move(body, reply) for body, reply, _ in served)
    schema = Draft202012Validator(
        json.loads((files("minigames_gomoku.formats") / "schema.json").read_bytes())
    )
    sampled = served[:: max(1, len(served) // SCHEMA_SAMPLE)]
    misfits = sum(not schema.is_valid(json.loads(reply)) for _, reply, _ in sampled)
    print(f"statuses: {dict(statuses)}")
    print(f"invalid replies: {invalid} of {len(served)}; against the schema: {misfits} of {len(sampled)}")
    print(f"moves a second: {len(served) / elapsed:.1f}; CPU for each: {1000 * cpu / len(served):.1f} ms")
    print(f"median wait for a move: {1000 * statistics.median(wait for *_, wait in served):.0f} ms")
    print(f"/health: median {1000 * statistics.median(health):.0f} ms, worst {1000 * max(health):.0f} ms")
    print(
        "MB in all processes, over the run:", *(f"{size:.1f}" for size in memory[:: max(1, len(memory) // 6)])
    )
    print(f"MB at the end: {memory[-1]:.1f}")
    sys.exit(bool(invalid or misfits or statuses.keys() - {200, 503}))


if __name__ == "__main__":
    main()
