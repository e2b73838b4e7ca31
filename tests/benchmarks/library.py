"""A large library: the time and memory of importing and exporting it, and the time to search, explore and index it."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import chess
import click

from minigames.testing import Terminal
from minigames_chess.ai.kernel.board import LETTERS, Board, move_name, move_number
from minigames_chess.ai.kernel.endings import is_dead
from minigames_chess.ai.kernel.moves import legal_moves
from minigames_chess.rules.openings import openings
from minigames_host.config.settings import Settings
from minigames_host.library.explorer import Explorer
from minigames_host.library.search import position_from, searchable_library
from minigames_host.library.tracing import default_match
from minigames_host.plugins.registry import Registry
from minigames_host.storage.games import GameState
from minigames_host.storage.records import Record, Seat
from minigames_host.storage.store import Store

PEER = "import chess.pgn, sys\nfile = open(sys.argv[1])\nwhile chess.pgn.read_game(file): pass"
QUERIES = ("", "e", "player4711", "nobody", "1-0 2019", "open sicilian chess nobody", "lost", "mine")
FIELD_QUERIES = ("white:player4711", "opponent:player4711", "eco:C00-C99", "rating:2900..", "position:e4")
LINES = ("", "e4", "e4 c5", "d4 Nf6 c4 e6", "a3 a6 h3 h6 b3 b6")
LIMITS = ("", "mine", "date:2000..2009")
OWN_NAME = "Lind, Astrid"


def random_moves(chance, book):
    """A line of the opening book and then random moves, 40 to 120 half-moves in all, which leave the game open."""
    board, length = Board(chess.STARTING_FEN), chance.randrange(40, 121)
    line, words = chance.choices(*book)[0], []
    while len(words) < length and not is_dead(board) and (moves := list(legal_moves(board))):
        move = line[len(words)] if len(words) < len(line) else chance.choice(moves)
        words.append(san(board, move, moves))
        board.make(move)
        board.made = 0
    return " ".join(
        f"{ply // 2 + 1}. {word}" if ply % 2 == 0 else word for ply, word in enumerate(words[:-1])
    )


def san(board, move, moves):
    """Without the marks for check. python-chess would take ten times as long to play and write so many games."""
    name, piece, target = move_name(move), board.squares[move & 63], move >> 6 & 63
    letter, capture = LETTERS[piece].upper(), "x" if board.victim(move) else ""
    if letter == "P":
        return f"{name[0] if capture else ''}{capture}{name[2:4]}{'=' if name[4:] else ''}{name[4:].upper()}"
    if letter == "K" and abs(target - (move & 63)) == 2:
        return "O-O" if name[2] == "g" else "O-O-O"
    rivals = [one for one in moves if one >> 6 == target and one != move and board.squares[one & 63] == piece]
    origin = "" if not rivals else name[:2] if any(one & 7 == move & 7 for one in rivals) else name[0]
    return f"{letter}{origin}{capture}{name[2:4]}"


def opening_book():
    lines = []
    for opening in openings():
        board = chess.Board()
        lines.append([move_number(board.push_san(word.removesuffix("?!")).uci()) for word in opening.moves])
    return lines, [opening.weight for opening in openings()]


def write_games(path, count):
    chance, book = Random(1), opening_book()
    with path.open("w") as file:
        for number in range(count):
            result = chance.choice(["1-0", "0-1", "1/2-1/2"])
            tags = {
                "Event": f"Harbour Open {number // 500}",
                "Site": "Harbour City",
                "Date": f"{chance.randrange(1990, 2026)}.{chance.randrange(1, 13):02}.{chance.randrange(1, 29):02}",
                "Round": number % 9 + 1,
                "White": f"Player{chance.randrange(20_000)}, Alexandra" if number % 20 else OWN_NAME,
                "Black": f"Player{chance.randrange(20_000)}, Benjamin",
                "Result": result,
                "ECO": "B90",
                "Opening": "Sicilian Defense: Najdorf Variation",
            }
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            file.write(f"\n{random_moves(chance, book)} {result}\n\n")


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
        registry = Registry(Settings(name=OWN_NAME))
        for query in (*QUERIES, *FIELD_QUERIES):
            taken = milliseconds(lambda text: searchable_library(registry, store).find(text, 101), query)
            print(f"search for {query!r}: {taken:.1f} ms of CPU")
        measure_explorer(registry, store)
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


def measure_explorer(registry, store):
    start = default_match(registry.game("chess"))
    explorer = Explorer(registry, store, start)
    for limit in LIMITS:
        print(f"limiting the explorer to {limit!r}: {milliseconds(explorer.limit_to, limit):.1f} ms of CPU")
        for line in LINES:
            match = position_from(registry, start, line.split())
            taken = milliseconds(lambda one: explorer.summaries(explorer.explore(one, 15).newest), match)
            print(
                f"  after {line!r}, {explorer.explore(match, 0).results.games:,} games: {taken:.1f} ms of CPU"
            )


def size_without_index(home):
    """Empty the index, as it is after an upgrade, and return the size of the rest in bytes."""
    with closing(sqlite3.connect(home / "minigames.db", isolation_level=None)) as database:
        database.executescript("DELETE FROM segments; DELETE FROM facts")
        [(pages, free, size)] = database.execute(
            "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
    return (pages - free) * size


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
        (home / "settings.toml").write_text(f'name = "{OWN_NAME}"\n')
        if peer:
            measure("python-chess reads the file", "-c", PEER, file, home=home)
        measure("import", *command, "import", file, home=home)
        print(f"the store: {(home / 'minigames.db').stat().st_size / 1e6:.0f} MB")
        (one := home / "one.pgn").write_text('[White "Tal"]\n\n1. e4 e6 1-0\n')
        measure("import of one more game", *command, "import", one, home=home)
        measure("export --all", *command, "export", "--all", home=home)
        measure_store(home)
        measure_screens(home)
        print(f"the store without its index: {size_without_index(home) / 1e6:.0f} MB")
        measure("indexing it all again", *command, "explore", "chess", home=home)


if __name__ == "__main__":
    main()
