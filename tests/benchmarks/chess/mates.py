"""How many forced mates Grandmaster starts, in positions that a UCI engine picks from careless games."""

import random

import chess
import chess.engine
import click

from minigames import Budget, Turn
from minigames_chess.ai.opponent import think
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess

LENGTHS = (2, 3, 4)


def puzzles(engine, chance):
    """Mates in two to four that only one move starts, one from each game."""
    while True:
        board, length = chess.Board(), chance.choice(LENGTHS)
        while not board.is_game_over() and board.ply() < 200:
            reply = engine.play(board, chess.engine.Limit(depth=6), info=chess.engine.INFO_SCORE)
            if reply.info["score"].relative.mate() == length:
                best, *rest = engine.analyse(board, chess.engine.Limit(nodes=60_000), multipv=2)
                mate = best["score"].relative.mate()
                if mate in LENGTHS and rest and rest[0]["score"].relative < chess.engine.Mate(mate):
                    yield board.fen(), mate, best["pv"][0].uci()
                    break
            board.push(reply.move if chance.random() < 0.6 else chance.choice(list(board.legal_moves)))


@click.command(help=__doc__)
@click.argument("engine")
@click.option("--positions", default=200, show_default=True)
@click.option("--seconds", default=1.0, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(engine, positions, seconds, seed):
    right = 0
    with chess.engine.SimpleEngine.popen_uci(engine) as judge:
        for _, (fen, mate, key) in zip(range(positions), puzzles(judge, random.Random(seed)), strict=False):
            rules = Chess(Options(position=fen))
            *_, decision = think(Turn(rules=rules, state=rules.start(0), budget=Budget(seconds=seconds)))
            if decision.move == key:
                right += 1
            else:
                print(f"{fen}: {key} mates in {mate}; played {decision.move}, {decision.notes[0].text}")
    print(f"{right} of {positions} right")


if __name__ == "__main__":
    main()
