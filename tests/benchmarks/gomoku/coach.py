"""Measure the coach at a review's fixed work, on files of positions, which hold lines like {"moves": [...]}."""

import statistics
import time
from functools import reduce

import click

from minigames import Budget, Turn
from minigames_gomoku.ai.levels import REVIEW_NODES
from minigames_gomoku.ai.opponent import think

from .timings import RULES, ask, boards, spread

LONGEST_GAME = 70
INACCURACY = 0.05


def analyse(board):
    turn = Turn(rules=RULES, state=board, lines=1, budget=Budget(nodes=REVIEW_NODES, seconds=60))
    *_, decision = think(turn)
    return decision


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("wins", type=click.File())
def proofs(wins):
    """How many wins are proved, and whether each is still proved at every step of its line."""
    found = [(board, analyse(board)) for _, board in boards(wins)]
    lines = [(board, decision.line) for board, decision in found if decision.score == 1]
    whole = sum(bool(reduce(RULES.play, line, board).winning_line) for board, line in lines)
    click.echo(f"{len(lines)} of {len(found)} proved; {whole} lines end in five")
    kept = [
        analyse(reduce(RULES.play, line[:ply], board)).score == 1 - ply % 2
        for board, line in lines
        for ply in range(1, len(line))
    ]
    click.echo(f"{sum(kept)} of {len(kept)} positions on those lines proved")


@main.command()
@click.argument("openings", type=click.File())
@click.option("--every", default=5, help="Look at one position in so many.")
def games(openings, every):
    """In games between Masters: the cost, how far a score moves after the best move, and what it foretells."""
    seconds, drops, forecasts = [], [], []
    for seed, (_, board) in enumerate(boards(openings)):
        game = [board]
        while not RULES.outcome(game[-1]) and game[-1].stones < LONGEST_GAME:
            game.append(RULES.play(game[-1], ask(game[-1], seed=1000 * seed + len(game))[0]))
        outcome = RULES.outcome(game[-1])
        for board in game[:-1:every]:
            started = time.process_time()
            decision = analyse(board)
            if 0 < decision.score < 1:
                seconds.append(time.process_time() - started)
                drops.append(decision.score - 1 + analyse(RULES.play(board, decision.move)).score)
                forecasts.append((decision.score, outcome.payoffs[board.to_move] if outcome else 0.5))
    click.echo(f"{len(seconds)} open positions: {spread(seconds, 'CPU s')}")
    moved, large = statistics.median(map(abs, drops)), statistics.mean(drop > INACCURACY for drop in drops)
    click.echo(f"after the best move: mean drop {statistics.mean(drops):.3f}, median change {moved:.3f}")
    click.echo(f"dropped by over {INACCURACY}: {large:.1%}")
    for low, high in ((0, 0.4), (0.4, 0.6), (0.6, 1)):
        scores, payoffs = zip(*(pair for pair in forecasts if low <= pair[0] < high), strict=True)
        click.echo(
            f"{len(scores)} scores near {statistics.mean(scores):.2f} brought {statistics.mean(payoffs):.2f}"
        )


if __name__ == "__main__":
    main()
