"""A large library: the time and memory of importing and exporting it, and the time that a search takes."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import chess
import click

from minigames.testing import Terminal
from minigames_host.storage.games import GameState
from minigames_host.storage.library import Library
from minigames_host.storage.records import Record, Seat
from minigames_host.storage.store import Store

DISTINCT_GAMES = 200
PEER = "import chess.pgn, sys\nfile = open(sys.argv[1])\nwhile chess.pgn.read_game(file): pass"
QUERIES = ("", "e", "player", "player4711", "nobody", "1-0 2019", "open sicilian chess nobody")


def random_moves(chance):
    """The text of 40 to 120 random half-moves that leave the game open."""
    board, length = chess.Board(), chance.randrange(40, 121)
    while len(board.move_stack) < length and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
    return chess.Board().variation_san(board.move_stack[:-1])


def write_games(path, count):
    chance = Random(1)
    moves = [random_moves(chance) for _ in range(DISTINCT_GAMES)]
    with path.open("w") as file:
        for number in range(count):
            result = chance.choice(["1-0", "0-1", "1/2-1/2"])
            tags = {
                "Event": f"Harbour Open {number // 500}",
                "Site": "Harbour City",
                "Date": f"{chance.randrange(1990, 2026)}.{chance.randrange(1, 13):02}.{chance.randrange(1, 29):02}",
                "Round": number % 9 + 1,
                "White": f"Player{chance.randrange(20_000)}, Alexandra",
                "Black": f"Player{chance.randrange(20_000)}, Benjamin",
                "Result": result,
                "ECO": "B90",
                "Opening": "Sicilian Defense: Najdorf Variation",
            }
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            file.write(f"\n{moves[number % DISTINCT_GAMES]} {result}\n\n")


def measure(label, *arguments, home):
    environment = os.environ | {"MINIGAMES_HOME": str(home)}
    process = subprocess.Popen([sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, label
    print(
        f"{label}: {usage.ru_utime + usage.ru_stime:.2f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB",
        flush=True,
    )


def milliseconds(action, *arguments, clock=time.process_time, times=5):
    taken = []
    for _ in range(times):
        began = clock()
        action(*arguments)
        taken.append(clock() - began)
    return 1000 * median(taken)


def measure_store(home):
    with Store(home / "minigames.db") as store:
        for query in QUERIES:
            print(f"search for {query!r}: {milliseconds(Library(store).find, query, 101):.1f} ms of CPU")
        seats = (Seat(), Seat(opponent="novice"))
        state = GameState(
            Record(game="chess", revision=1, options={}, seed=0, seats=seats, moves=("e2e4",)), False
        )
        id, saves = store.games.add(state), iter(range(1000))
        began = time.perf_counter()
        taken = milliseconds(lambda: store.games.update(id, next(saves), state, 0), times=1000)
        print(
            f"saving a move: {taken:.2f} ms of CPU, and {time.perf_counter() - began:.2f} ms with the disk's flush"
        )
        store.games.delete(id)


def measure_screens(home):
    began = time.perf_counter()
    with Terminal(home=home) as terminal:
        terminal.wait_for("History")
        print(f"first screen: {time.perf_counter() - began:.2f} s")
        terminal.click(*terminal.find("History"))
        terminal.wait_for("Search by")
        terminal.press("/")
        taken, query = [], "player47x"
        for length, key in enumerate(query, 1):
            began = time.perf_counter()
            terminal.press(key)
            terminal.wait_for(f"/ {query[:length]}")
            taken.append(1000 * (time.perf_counter() - began))
        print(
            f"from a key to the narrowed list: {median(taken):.0f} ms at the median, {max(taken):.0f} ms at most"
        )


@click.command(help=__doc__)
@click.option("--games", default=100_000, show_default=True)
@click.option("--peer/--no-peer", default=True, help="Whether to time python-chess on the same file.")
@click.option(
    "--keep", type=click.Path(path_type=Path), help="Leave the file and the store in this new folder."
)
def main(games, peer, keep):
    with TemporaryDirectory() as temporary:
        home = keep or Path(temporary)
        home.mkdir(exist_ok=not keep)
        file, command = home / "games.pgn", ("-m", "minigames_host")
        write_games(file, games)
        if peer:
            measure("python-chess reads the file", "-c", PEER, file, home=home)
        measure("import", *command, "import", file, home=home)
        print(f"the store: {(home / 'minigames.db').stat().st_size / 1e6:.0f} MB")
        (one := home / "one.pgn").write_text('[White "Tal"]\n\n1. e4 e6 1-0\n')
        measure("import of one more game", *command, "import", one, home=home)
        measure("export --all", *command, "export", "--all", home=home)
        measure_store(home)
        measure_screens(home)


if __name__ == "__main__":
    main()
