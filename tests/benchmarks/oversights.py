"""How often each of some LEVELS errs where the right move is plain to see, and where it is a quiet one."""

from itertools import count, islice

import click

from minigames import Chance
from minigames_gomoku.ai.bridge import position_of
from minigames_gomoku.ai.kernel.shapes import DOUBLE_FOUR
from minigames_host.authoring.training.selfplay import after, decide
from tests.benchmarks.dual_clash.greed import greed as lead_after
from tests.benchmarks.morris.greed import greed as morris_greed
from tools.training.selfplay import new_game, play_out, registry

JUDGE_NODES, COSTLY = 3000, 0.15
"""A move is an error if a search of this size finds that it loses this much of the mover's chances."""


def has_open_three(rules, state, move):
    return any(position_of(state, rules.rule).can_make(side, DOUBLE_FOUR) for side in (0, 1))


def closes_or_blocks(rules, state, move):
    return morris_greed(rules, state, move) >= 10


def gains_most(rules, state, move):
    leads = [lead_after(rules, state, other) for other in rules.moves(state)]
    return lead_after(rules, state, move) == max(leads) >= sorted(leads)[len(leads) // 2] + 3


GAMES = {
    "gomoku": (has_open_three, "apprentice"),
    "morris": (closes_or_blocks, "apprentice"),
    "dual-clash": (gains_most, "apprentice"),
}
"""Whether the best move is plain, and the level whose games give the positions."""


def judged(match, *among):
    return decide(match, match.installed.coach, nodes=JUDGE_NODES, lines=1, terse=True, among=among)


def tests_of(game, seed):
    """Positions in which a random move is an error, each with its best move."""
    for number in count(seed):
        start, chance = new_game(game, dict(registry().game(game).preset_options()), number), Chance(number)
        moves = play_out(after(start, []), [GAMES[game][1]] * 2, plies=90).moves
        for ply in chance.shuffled(range(len(moves)))[:10]:
            match = after(start, moves[:ply])
            best = judged(match)
            if best.score - judged(match, chance.choice(list(match.position.legal))).score >= COSTLY:
                yield match, best


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("levels", nargs=-1, required=True)
@click.option("--positions", "number", default=500, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(game, levels, number, seed):
    kinds = {"plain": [], "quiet": []}
    for match, best in islice(tests_of(game, seed), number):
        is_plain = GAMES[game][0](match.rules, match.position.state, best.move)
        kinds["plain" if is_plain else "quiet"].append((match, best))
    for level in levels:
        figures = []
        for kind, tests in kinds.items():
            errors = 0
            for attempt, (match, best) in enumerate(tests):
                move = decide(match, registry().opponent(match.installed, level)[0], seed=seed + attempt).move
                errors += move != best.move and best.score - judged(match, move).score >= COSTLY
            figures.append(f"{errors / len(tests):.1%} of {len(tests)} {kind}")
        print(f"{level} errs in {' and '.join(figures)} positions")


if __name__ == "__main__":
    main()
