"""Write positions from games of the search against itself, each with its expected result, for `fit`.

A position's result blends its own score with those that followed, as in TD(lambda). The endgame tables end each
game that comes to them, so solve those first: python -m minigames_morris.ai.endings
"""

import struct
from math import exp
from random import Random

import click

from minigames_morris.ai.endings.files import ENDINGS, TableFiles
from minigames_morris.ai.kernel.board import ALL, RuleSet, legal_moves
from minigames_morris.ai.kernel.network import GAIN, MEN, SPOKES, Network
from minigames_morris.ai.kernel.search import Search, key_of, play
from minigames_morris.ai.kernel.table import PROVEN, WIN, Table

SAMPLE = struct.Struct("<qf")
"""A position's key, and the mover's expected result."""
RULES = RuleSet(SPOKES, True, False)
DEEPEST = 14
RANDOM_OPENING = range(1, 7)
STRAY_SHARE = 0.07
"""The search also meets poor moves, so the network must have seen some."""
STALE = 24
"""A game is left after so many plies with no capture or placement."""
LATER = 0.8
"""How much of a position's result comes from the next one's."""


def best_move(search, moves, nodes):
    for depth in range(1, DEEPEST):
        best = -WIN
        for move in moves.copy():
            if (score := search.score(move, depth, best)) > best:
                best = score
                moves.insert(0, moves.pop(moves.index(move)))
        if search.nodes > nodes or abs(best) > PROVEN:
            break
    return moves[0], best


def game(random, table, endings, network, nodes):
    """Each position, the mover's expected result by its search, and whether the best move was then played."""
    path, opening, ply = [key_of(0, 0, MEN, MEN)], random.choice(RANDOM_OPENING), 0
    while len(path) < STALE and (
        moves := legal_moves(path[-1] & ALL, path[-1] >> 24 & ALL, path[-1] >> 48 & 15, RULES)
    ):
        key, ply = path[-1], ply + 1
        random.shuffle(moves)
        search = Search(path, RULES, DEEPEST, table, True, lambda: False)
        search.endings, search.network, search.contempt = endings, network, 0
        best, score = best_move(search, moves, nodes)
        move = random.choice(moves) if ply <= opening or random.random() < STRAY_SHARE else best
        yield key, 1 / (1 + exp(-max(-20, min(score / GAIN, 20)))), move == best
        if (
            abs(score) > WIN - 8
            or (not key >> 48 and key.bit_count() <= MEN)
            or (move == best and path.count(key) > 1)
        ):
            return
        path = [play(key, move)] if move > ALL or not move & key else [*path, play(key, move)]


def samples(turns):
    later = None
    for key, own, followed in reversed(turns):
        later = (1 - LATER) * own + LATER * (1 - later) if followed and later is not None else own
        yield SAMPLE.pack(key, later)


@click.command(help=__doc__)
@click.argument("output", type=click.File("wb"))
@click.option(
    "--weights", type=click.File("rb"), help="The network to play with. By default, the plain evaluation."
)
@click.option("--positions", default=500_000, show_default=True)
@click.option("--nodes", default=600, show_default=True, help="No further depth is begun after so many.")
@click.option("--seed", default=0, show_default=True)
def main(output, weights, positions, nodes, seed):
    files, random, table = TableFiles(SPOKES, True), Random(seed), Table(16)
    if not all(map(files.load, ENDINGS)):
        raise click.ClickException("the endings have not been solved")
    network = weights and Network(weights.read())
    while positions > 0:
        turns = list(game(random, table, files.tables, network, nodes))
        output.writelines(samples(turns))
        positions -= len(turns)


if __name__ == "__main__":
    main()
