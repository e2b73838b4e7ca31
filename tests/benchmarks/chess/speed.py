"""The engine's speed on the standard perft positions: move generation, then search."""

import time

import click

from minigames import Turn
from minigames_chess.ai.kernel.board import Board
from minigames_chess.ai.kernel.moves import perft
from minigames_chess.ai.levels import LEVELS
from minigames_chess.ai.opponent import think
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess

# The published counts, from depth 1.
PERFT = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", [20, 400, 8902, 197281, 4865609]),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", [48, 2039, 97862, 4085603]),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", [14, 191, 2812, 43238, 674624, 11030083]),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", [6, 264, 9467, 422333, 15833292]),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", [44, 1486, 62379, 2103487]),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", [46, 2079, 89890, 3894594]),
]


@click.command(help=__doc__)
@click.option("--perft/--no-perft", "counting", default=True, help="It takes minutes with no compiler.")
def main(counting):
    if counting:
        began = time.process_time()
        for fen, counts in PERFT:
            if perft(Board(fen), len(counts)) != counts[-1]:
                raise click.ClickException(f"the count is wrong for {fen}")
        rate = sum(counts[-1] for _, counts in PERFT) / (time.process_time() - began)
        print(f"perft: every count right, {rate:,.0f} lines a second")
    for level in LEVELS:
        budget = level.opponent.budget
        nodes, depths, seconds = 0, [], []
        for fen, _ in PERFT[1:]:  # the start is in the book
            rules, began = Chess(Options(position=fen)), time.process_time()
            *_, decision = think(Turn(rules=rules, state=rules.start(0), opponent=level.id, budget=budget))
            seconds.append(time.process_time() - began)
            nodes += decision.notes[0].data["nodes"]
            depths.append(decision.notes[0].data["depth"])
        print(f"{level.id}: {nodes / sum(seconds):,.0f} nodes a second,", end=" ")
        print(f"depth {min(depths)} to {max(depths)}, at most {max(seconds):.3f} s of CPU")


if __name__ == "__main__":
    main()
