"""Make positions to fit the evaluation to: quiet ones from quick games, each with a UCI engine's score."""

import random

import chess
import chess.engine
import click

OPENING_PLIES = 6
LONGEST_GAME = 220
SLIP_RATE = 0.04  # random moves bring in the lopsided positions that a search meets and good play does not
HOPELESS = 1200


def labelled_game(engine, chance, depth):
    board = chess.Board()
    while not board.is_game_over() and board.ply() < LONGEST_GAME and board.halfmove_clock < 30:
        if board.ply() < OPENING_PLIES or chance.random() < SLIP_RATE:
            board.push(chance.choice(list(board.legal_moves)))
            continue
        reply = engine.play(
            board.copy(stack=False), chess.engine.Limit(depth=depth), info=chess.engine.INFO_SCORE
        )
        score = reply.info["score"].white().score()
        if score is None or abs(score) > HOPELESS:
            return
        if not (board.is_check() or board.is_capture(reply.move) or reply.move.promotion):
            yield f"{board.fen()};{score}"
        board.push(reply.move)


@click.command(help=__doc__)
@click.argument("engine")
@click.argument("output", type=click.File("w"))
@click.option("--positions", default=130_000, show_default=True)
@click.option("--depth", default=5, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(engine, output, positions, depth, seed):
    chance = random.Random(seed)
    with chess.engine.SimpleEngine.popen_uci(engine) as judge:
        while positions > 0:
            for line in labelled_game(judge, chance, depth):
                print(line, file=output)
                positions -= 1


if __name__ == "__main__":
    main()
