"""Print games of the selective search against itself, as JSON lines for `fit` and `network`."""

import json
import time
import zlib
from contextlib import suppress
from random import Random

import click

from minigames_gomoku.ai.bridge import cells_near, clock_for, position_of
from minigames_gomoku.ai.kernel.board import PROVED
from minigames_gomoku.ai.kernel.clock import Stopped
from minigames_gomoku.ai.kernel.geometry import cell_at
from minigames_gomoku.ai.kernel.network import Network, Weights
from minigames_gomoku.ai.kernel.search import Search
from minigames_gomoku.ai.kernel.shapes import FIVE
from minigames_gomoku.ai.kernel.table import Table
from minigames_gomoku.rules.rules import Board

SIZE = 15
LONGEST = 84
BALANCED = 150
# The search also meets poor moves, so the evaluation must have seen some.
STRAY_SHARE, STRAY_AMONG = 0.1, 8


def empty_position():
    return position_of(Board(size=SIZE, points="." * SIZE**2), "freestyle")


def deepen(search, nodes):
    position, clock = search.position, search.clock
    clock.limit, start = clock.nodes + nodes, position.ply
    search.table.next_generation()
    search.score = -search.score
    search.consider(dict.fromkeys(search.likely_moves() or cells_near(position, 1), 0))
    with suppress(Stopped):
        for depth in range(1, 30):
            search.deepen(depth)
            if abs(search.score) >= PROVED:
                break
    position.rewind(start)


def opening(random, search, nodes):
    """A few stones scattered around some point, with neither side far ahead."""
    position = search.position
    while True:
        position.rewind(0)
        column, row = random.randint(3, SIZE - 4), random.randint(3, SIZE - 4)
        around = [cell_at(column + x, row + y) for x in range(-3, 4) for y in range(-3, 4)]
        cells = random.sample(around, random.randint(2, 7))
        for cell in cells:
            position.play(cell)
        deepen(search, nodes // 3)
        if abs(search.score) < BALANCED:
            return cells


def game(random, nodes, weights):
    """The opening, then each turn's move, and the search's move and score."""
    position = empty_position()
    network = weights and Network(position, weights)
    search = Search(position, clock_for(lambda: False), Table(nodes.bit_length() + 2), network)
    cells, turns = opening(random, search, nodes), []
    while position.stones < LONGEST:
        if block := position.find(1 - position.side, FIVE):
            turns.append((block, block, None))
        else:
            deepen(search, nodes)
            best = move = search.roots[0]
            if random.random() < STRAY_SHARE:
                move = random.choice(search.roots[:STRAY_AMONG])
            turns.append((move, best, search.score))
            if abs(search.score) >= PROVED:
                break
        position.play(turns[-1][0])
    return {"opening": cells, "turns": turns}


@click.command(help=__doc__)
@click.option("--seconds", default=120)
@click.option("--nodes", default=4000, help="For each move.")
@click.option("--seed", default=0)
@click.option("--network", type=click.File("rb"), help="Without one, it plays by the plain evaluation.")
def main(seconds, nodes, seed, network):
    random, weights = Random(seed), network and Weights(zlib.decompress(network.read()))
    while time.process_time() < seconds:
        click.echo(json.dumps(game(random, nodes, weights)))


if __name__ == "__main__":
    main()
