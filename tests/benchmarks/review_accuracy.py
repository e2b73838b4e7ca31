"""Compare chess reviews with Stockfish's judgement: `python -m tests.benchmarks.review_accuracy --help`."""

import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from math import exp
from pathlib import Path

import chess
import chess.engine
import click

BLUNDER, SOUND = 15, 4
"""The points of winning chances that Stockfish says a move lost: at least, and at most."""
JUDGE = chess.engine.Limit(depth=17, nodes=400_000)
MOST_PLIES = 90


@click.group()
def main():
    pass


@main.command()
@click.argument("stockfish")
@click.option("--games", default=16)
@click.option("--first", default=0, help="The seed of the first game.")
def label(stockfish, games, first):
    """Print games between weakened engines, a line each, with what each move lost."""
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        for seed in range(first, first + games):
            board = play_weakly(engine, random.Random(seed))
            print(
                json.dumps(
                    {"moves": [move.uci() for move in board.move_stack], "losses": losses(engine, board)}
                )
            )
            sys.stdout.flush()


def play_weakly(engine, chance):
    board, skills = chess.Board(), [chance.randrange(0, 8) for _ in range(2)]
    while not board.is_game_over(claim_draw=True) and board.ply() < MOST_PLIES:
        options = {"Skill Level": skills[board.turn]}
        board.push(engine.play(board, chess.engine.Limit(nodes=3000), options=options).move)
    return board


def losses(engine, game):
    board, chances = chess.Board(), []
    for move in [*game.move_stack, None]:
        centipawns = engine.analyse(board, JUDGE)["score"].relative.score(mate_score=10_000)
        chances.append(100 / (1 + exp(-0.00368208 * centipawns)))
        if move:
            board.push(move)
    return [round(max(0, before - (100 - after)), 1) for before, after in pairwise(chances)]


@main.command()
@click.argument("labelled", type=click.File())
def check(labelled):
    """Review the games that `label` printed."""
    judged, paces = [], []
    for game in map(json.loads, labelled):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "game.pgn")
            file.write_text(f'[Event "?"]\n\n{" ".join(game["moves"])} *\n')
            command = [sys.executable, "-m", "minigames_host", "review", file, "--json"]
            began = time.perf_counter()
            review = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            paces.append((time.perf_counter() - began) * 60 / len(game["moves"]))
        accused = [move["judgement"] in ("mistake", "blunder") for move in review["moves"]]
        judged += zip(game["losses"], accused, strict=True)
    blunders = [accused for loss, accused in judged if loss >= BLUNDER]
    sound = [accused for loss, accused in judged if loss <= SOUND]
    print(
        f"{sum(blunders)} of {len(blunders)} blunders found; {sum(sound)} of {len(sound)} sound moves accused"
    )
    print(f"60 plies took {min(paces):.1f} to {max(paces):.1f} s")


if __name__ == "__main__":
    main()
