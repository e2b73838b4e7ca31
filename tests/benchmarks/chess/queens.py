"""How often each of some LEVELS fails to take a free queen, or leaves its own to be taken for nothing."""

from itertools import count, islice

import chess
import click

from minigames import Chance
from minigames_chess.ai.coach.material import best_exchange
from minigames_chess.ai.puzzles.solution import pushed
from minigames_host.authoring.training.selfplay import after, decide
from tools.training.selfplay import new_game, play_out, registry

FREE_QUEEN = 8
"""What a capture must net, in pawns."""
JUDGE_NODES, COSTLY = 3000, 0.15
"""A move counts as a miss only if a search of this size finds that it loses this much of the mover's chances."""


def hangs_queen(board):
    """Whether the side to move can take a queen for nothing."""
    return best_exchange(board, board.queens)[0] >= FREE_QUEEN


def threatens_queen(board):
    return not board.is_check() and hangs_queen(pushed(board, chess.Move.null()))


def positions(is_wanted, seed):
    """From games between Masters, with one more move that makes the position a wanted one."""
    for game in count(seed):
        match, chance = new_game("chess", {}, game), Chance(game)
        for plies in range(12, 44, 4):
            if play_out(match, ["master"] * 2, plies=plies).outcome:
                break
            board = match.position.state.board()
            wanted = (
                move for move in chance.shuffled(list(board.legal_moves)) if is_wanted(pushed(board, move))
            )
            if (move := next(wanted, None)) and not (later := after(match, [move.uci()])).outcome:
                yield later


def is_costly(match, move):
    def score(**among):
        return decide(match, match.installed.coach, nodes=JUDGE_NODES, lines=1, terse=True, **among).score

    return score() - score(among=(move,)) >= COSTLY


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, required=True)
@click.option("--positions", "number", default=400, show_default=True)
@click.option("--tries", default=3, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(levels, number, tries, seed):
    kinds = {
        "free queens missed": (
            hangs_queen,
            lambda board, move: board.piece_type_at(move.to_square) != chess.QUEEN,
        ),
        "attacked queens left": (threatens_queen, lambda board, move: hangs_queen(pushed(board, move))),
    }
    for name, (is_wanted, is_miss) in kinds.items():
        matches = list(islice(positions(is_wanted, seed), number))
        for level in levels:
            opponent, _ = registry().opponent(matches[0].installed, level)
            misses = 0
            for attempt, match in enumerate(matches * tries):
                move = decide(match, opponent, seed=seed + attempt, terse=True).move
                misses += is_miss(match.position.state.board(), chess.Move.from_uci(move)) and is_costly(
                    match, move
                )
            print(f"{level}: {misses} of {number * tries} {name}")


if __name__ == "__main__":
    main()
