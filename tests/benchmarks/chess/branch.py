"""Multiply label.py's positions: play a careless move in each, then a few quick ones, and score the quiet ones.

That is the kind of position which a search has to judge. A line of output is FEN;MOVES;SCORE.
"""

import random
import re
import subprocess

import click

from minigames_chess.ai.kernel.bitboards import WHITE
from minigames_chess.ai.kernel.board import Board, move_name, move_number
from minigames_chess.ai.kernel.moves import legal_moves

PLIES = 10
SLIP_RATE = 0.1
HOPELESS = 900
BATCH = 15_000
REPLY = re.compile(r"score (cp|mate) (-?\d+).*\nbestmove (\S+)")


def judge(engine, lines):
    """Stockfish takes each `go` in turn, so a whole batch can be sent at once."""
    commands = [f"position fen {fen} moves {' '.join(moves)}\ngo depth 1\n" for fen, moves, _ in lines]
    # The last `go` only waits for the one before it, which the end of the input would cut short.
    text = "".join(["setoption name Hash value 1\n", *commands, commands[-1]])
    output = subprocess.run([engine], input=text, capture_output=True, text=True, check=True).stdout
    return REPLY.findall(output)[: len(lines)]


def advance(line, move, chance):
    """Play the move, or a random one if there is none. Says whether the game goes on."""
    _, moves, board = line
    move = move or chance.choice(legal_moves(board))
    board.make(move)
    moves.append(move_name(move))
    return bool(legal_moves(board))


@click.command(help=__doc__)
@click.argument("engine")
@click.argument("labels", type=click.File())
@click.argument("output", type=click.File("w"))
@click.option("--seed", default=1, show_default=True)
def main(engine, labels, output, seed):
    chance = random.Random(seed)
    fens = [line.split(";")[0] for line in labels]
    chance.shuffle(fens)
    for start in range(0, len(fens), BATCH):
        lines = [(fen, [], Board(fen)) for fen in fens[start : start + BATCH]]
        lines = [line for line in lines if advance(line, None, chance)]
        for _ in range(PLIES):
            going = []
            for line, (unit, score, best) in zip(lines, judge(engine, lines), strict=True):
                (fen, moves, board), move = line, move_number(best)
                if unit == "mate" or abs(int(score)) > HOPELESS:
                    continue
                if not (board.in_check(board.side) or board.victim(move) or move >> 12):
                    sign = 1 if board.side == WHITE else -1
                    print(fen, " ".join(moves), sign * int(score), sep=";", file=output)
                if advance(line, None if chance.random() < SLIP_RATE else move, chance):
                    going.append(line)
            lines = going


if __name__ == "__main__":
    main()
