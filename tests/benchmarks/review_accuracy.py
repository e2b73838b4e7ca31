"""Compare Chess's reviews with the judgement of STOCKFISH, on games between weakened engines."""

import json
import random
import subprocess
import sys
import tempfile
from functools import cache
from math import exp
from pathlib import Path

import chess
import chess.engine
import click

BLUNDER, SOUND = 15, 4
"""The points of winning chances that Stockfish says a move lost: at least, and at most."""
GLANCE, JUDGE = 30_000, 400_000
"""Stockfish's nodes for every move, and then for one that the coach accuses or that seemed to lose `SUSPECT`."""
SUSPECT = 8
DEEPEST = 17


def play_weakly(engine, chance, plies):
    board, skills = chess.Board(), [chance.randrange(0, 8) for _ in range(2)]
    while not board.is_game_over(claim_draw=True) and board.ply() < plies:
        options = {"Skill Level": skills[board.turn]}
        board.push(engine.play(board, chess.engine.Limit(nodes=3000), options=options).move)
    return board.move_stack


def accusations(moves):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.pgn")
        file.write_text(f'[Event "?"]\n\n{chess.Board().variation_san(moves)} *\n')
        command = [sys.executable, "-m", "minigames_host", "review", file, "--json"]
        review = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return [move["judgement"] in ("mistake", "blunder") for move in review["moves"]]


def judged(engine, moves):
    """What each move lost, and whether the coach accused it."""

    @cache
    def chances(ply, nodes):
        board = chess.Board()
        for move in moves[:ply]:
            board.push(move)
        score = engine.analyse(board, chess.engine.Limit(depth=DEEPEST, nodes=nodes))["score"]
        return 100 / (1 + exp(-0.00368208 * score.relative.score(mate_score=10_000)))

    def loss(ply, nodes):
        return chances(ply, nodes) + chances(ply + 1, nodes) - 100

    for ply, is_accused in enumerate(accusations(moves)):
        yield loss(ply, JUDGE if is_accused or loss(ply, GLANCE) >= SUSPECT else GLANCE), is_accused


@click.command(help=__doc__)
@click.argument("stockfish")
@click.option("--games", default=100, show_default=True)
@click.option("--plies", default=60, show_default=True, help="The most in a game.")
@click.option("--seed", default=0, show_default=True, help="That of the first game.")
def main(stockfish, games, plies, seed):
    results = []
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        for number in range(games):
            moves = play_weakly(engine, random.Random(seed + number), plies)
            for ply, (loss, is_accused) in enumerate(judged(engine, moves), 1):
                results.append((loss, is_accused))
                if (loss <= SOUND) if is_accused else (loss >= BLUNDER):
                    print(f"The last move lost {loss:.1f}:", chess.Board().variation_san(moves[:ply]))
            blunders = [is_accused for loss, is_accused in results if loss >= BLUNDER]
            sound = [is_accused for loss, is_accused in results if loss <= SOUND]
            print(
                f"After {number + 1} games: {sum(blunders)} of {len(blunders)} blunders found;",
                f"{sum(sound)} of {len(sound)} sound moves accused",
                flush=True,
            )


if __name__ == "__main__":
    main()
