"""Has Stockfish judge each book move that the upper levels may play, and fails if one is unsound."""

from functools import cache

import chess
import chess.engine
import click

from minigames_chess.rules.openings import book_positions
from minigames_chess.rules.position import without_counters

MOST_LOSS = 50
"""In hundredths of a pawn, against the engine's own choice."""
WORST_SCORE = -100
"""Several small losses must not add up to this."""


def judge(analyse, key, move):
    """What a move loses, and the mover's score after it."""
    best, before = analyse(key)
    board = chess.Board(key)
    board.push_uci(move)
    score = -analyse(without_counters(board.fen()))[1]
    return (0 if move == best else max(before - score, 0)), score


@click.command(help=__doc__)
@click.argument("command")
@click.option("--nodes", default=200_000, show_default=True, help="For each position.")
def main(command, nodes):
    with chess.engine.SimpleEngine.popen_uci(command, timeout=60) as engine:

        @cache
        def analyse(key):
            found = engine.analyse(chess.Board(key), chess.engine.Limit(nodes=nodes), game=key)
            return found["pv"][0].uci(), found["score"].relative.score(mate_score=10_000)

        report(analyse)


def report(analyse):
    losses, unsound = [], []
    for key, position in book_positions().items():
        for move, weight in position.weights.items():
            if weight and move not in position.dubious:
                loss, score = judge(analyse, key, move)
                losses.append(loss)
                if loss > MOST_LOSS or score < WORST_SCORE:
                    san = chess.Board(key).san(chess.Move.from_uci(move))
                    unsound.append(
                        f"{san} at ply {position.ply + 1} of {position.name}: loses {loss}, to {score}"
                    )
    print(f"{len(losses)} moves lose {sum(losses) / len(losses):.0f} on average, and {max(losses)} at most")
    if unsound:
        raise click.ClickException("\n".join(["these are unsound:", *unsound]))


if __name__ == "__main__":
    main()
