"""The CPU time of reading PGN, and of the whole `minigames import`, against `chess.pgn.read_game`."""

import os
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import chess
import chess.pgn
import click

from minigames_chess.formats import pgn

DISTINCT_GAMES = 200
PEER = "import chess.pgn, sys\nfile = open(sys.argv[1])\nwhile chess.pgn.read_game(file): pass"


def sample_game(chance, style):
    """A random game of 40 to 120 half-moves."""
    game = node = chess.pgn.Game(
        {"Event": "Club night", "Date": "2025.03.08", "White": "Ash", "Black": "Birch"}
    )
    board = game.board()
    for ply in range(chance.randrange(40, 121)):
        if not (moves := list(board.legal_moves)):
            break
        parent, node = node, node.add_variation(chance.choice(moves))
        if style == "clocks":
            node.set_clock(600 - 4 * ply)
        elif style == "annotated" and ply % 5 == 0:
            node.comments, node.nags = ["A natural move, but there was a stronger one."], {6}
            branch = board.copy(stack=False)
            while len(branch.move_stack) < 6 and (moves := list(branch.legal_moves)):
                parent = parent.add_variation(chance.choice(moves))
                branch.push(parent.move)
        board.push(node.move)
    game.headers["Result"] = board.result() if board.is_game_over() else "1-0"
    return game


def write_sample(path, style, games):
    chance = random.Random(1)
    texts = [str(sample_game(chance, style)) for _ in range(min(games, DISTINCT_GAMES))]
    with path.open("w") as file:
        for number in range(games):
            print(texts[number % len(texts)].replace("Ash", f"Ash {number}"), file=file)
            print(file=file)


def seconds_to_read(path, read_all):
    began = time.process_time()
    with path.open() as stream:
        for _ in read_all(stream):
            pass
    return time.process_time() - began


def seconds_to_run(*arguments, **environment):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    began = used()
    subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, capture_output=True, check=True
    )
    return used() - began


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True)
@click.option("--whole/--reader-only", default=True, help="Whether to time the two programs as well.")
def main(games, whole):
    for style in ("plain", "clocks", "annotated"):
        with TemporaryDirectory() as folder:
            path = Path(folder, "games.pgn")
            write_sample(path, style, games)
            ours = seconds_to_read(path, lambda stream: pgn.read(stream, 0))
            theirs = seconds_to_read(path, lambda stream: iter(lambda: chess.pgn.read_game(stream), None))
            print(f"{style}: the reader {ours:.2f} s, python-chess {theirs:.2f} s ({ours / theirs:.0%})")
            if whole:
                ours = seconds_to_run("-m", "minigames_host", "import", path, MINIGAMES_HOME=folder)
                theirs = seconds_to_run("-c", PEER, path)
                print(f"{style}: the command {ours:.2f} s, python-chess {theirs:.2f} s ({ours / theirs:.0%})")


if __name__ == "__main__":
    main()
