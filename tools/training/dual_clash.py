"""Fit Grandmaster's network for one mode and rule set, by self-play. Needs numpy and numba.

In each round the search plays itself, two turns deep, with the last round's network. A position's target blends
its search's value with those that followed, as in TD(lambda), down to the final lead.
"""

import zlib
from pathlib import Path
from random import Random

import click
import numpy as np

import minigames_dual_clash.ai
from minigames import structure
from minigames_dual_clash.ai.bridge import kernel_board
from minigames_dual_clash.ai.kernel import network as shape
from minigames_dual_clash.ai.kernel.board import MAX_PLIES, Board
from minigames_dual_clash.ai.kernel.candidates import ROOM, Candidates
from minigames_dual_clash.ai.kernel.evaluation import CELL, Evaluation
from minigames_dual_clash.ai.kernel.search import INFINITE, Search
from minigames_dual_clash.ai.kernel.table import Table
from minigames_dual_clash.ai.networks import file_name
from minigames_dual_clash.ai.odds import odds
from minigames_dual_clash.ai.searches import final_lead, is_final
from minigames_dual_clash.content.presets import PRESETS
from minigames_dual_clash.rules.options import Options
from minigames_dual_clash.rules.rules import DualClash

from .network import Samples, fit, quantised

DEPTH = 2
RANDOM_OPENING = 2
STRAY_SHARE = 0.06
"""The search also meets poor moves, so the network must have seen some."""
LATER = 0.85
"""How much of a position's target comes from the next one's."""
WINNING_BONUS, LARGEST_LEAD = 3, 12
"""A finished game is worth its lead in cells, up to a limit, and a bonus for the win."""
KEPT_BACK = 20_000


def renewed(board):
    """The same position with an empty journal, since a board can take back only so many moves."""
    seats, kinds = (0, 1), [board.kind(cell) for cell in range(shape.AREA)]
    rations, points = [board.ration(seat) for seat in seats], [board.points(seat) for seat in seats]
    return Board(board.setup, kinds, board.turn, list(board.bomb_turns), rations, points)


def worth(value):
    if not is_final(value):
        return value
    return CELL * (min(abs(final_lead(value)), LARGEST_LEAD) + WINNING_BONUS) * (1 if value > 0 else -1)


def game(rules, network, random):
    """Each position's features, stage and lead by the odds, its search's value, and whether the best move followed."""
    board, features, tables = kernel_board(rules, rules.start(0)), shape.Features(), (Table(6), Table(6))
    seen = memoryview(features.active).cast("B").cast("H")[::4]
    while not board.is_over():
        if board.turn % (MAX_PLIES - 2 * DEPTH) == 0:
            board = renewed(board)
            evaluation = Evaluation(board, odds(rules.options.resolution, 2), 0)
            evaluation.network, candidates = network, Candidates(evaluation)
            limits = {
                "placements": 8,
                "others": 3,
                "replies": ROOM,
                "node_limit": 1 << 60,
                "expired": lambda: False,
            }
            searches = [Search(evaluation, table, **limits) for table in tables]
        search = searches[board.mover]
        search.seat = board.mover
        evaluation.estimate(board.mover)
        lead, moves = evaluation.lead(board.mover), list(candidates.moves[: candidates.choose(0, 10, 4)])
        best, value = moves[0], -INFINITE
        for move in moves:
            if (found := search.value(move, DEPTH, value)) > value:
                best, value = move, found
        strays = board.turn < RANDOM_OPENING or random.random() < STRAY_SHARE
        move, stage = random.choice(moves) if strays else best, features.read(board, lead)
        yield seen.tobytes(), stage, lead, worth(value), move == best
        board.make(move)


def play(rules, network, random, positions):
    rows = []
    while len(rows) < positions:
        later = None
        for *position, value, followed in reversed(list(game(rules, network, random))):
            later = (1 - LATER) * value - LATER * later if followed and later is not None else value
            rows.append((*position, later))
    features, stages, leads, targets = zip(*rows, strict=True)
    return Samples(
        np.frombuffer(b"".join(features), np.uint16).reshape(-1, shape.ACTIVE),
        np.array(stages, np.uint8),
        np.array(leads, np.float32) / shape.GAIN,
        1 / (1 + np.exp(-np.array(targets, np.float32) / shape.GAIN)),
    )


@click.command(help=__doc__)
@click.argument("preset", type=click.Choice([preset.id for preset in PRESETS]))
@click.option("--resolution", default=Options().resolution, show_default=True)
@click.option("--adjacency", default=Options().adjacency, show_default=True)
@click.option("--rounds", default=5, show_default=True)
@click.option("--positions", default=300_000, show_default=True, help="In each round.")
def main(preset, resolution, adjacency, rounds, positions):
    values = next(each.options for each in PRESETS if each.id == preset)
    rules = DualClash(structure({**values, "resolution": resolution, "adjacency": adjacency}, Options))
    output = Path(minigames_dual_clash.ai.__file__).with_name(file_name(rules.options))
    random, network, recent = Random(0), None, []
    for _ in range(rounds):
        recent = [*recent[-2:], play(rules, network, random, positions)]
        columns = [np.concatenate(column) for column in zip(*recent, strict=True)]
        seen, unseen = (
            Samples(*(column[part] for column in columns)) for part in np.s_[:-KEPT_BACK, -KEPT_BACK:]
        )
        size = {"features": shape.FEATURES, "stages": shape.STAGES, "width": shape.WIDTH}
        weights = fit(seen, unseen, **size, epochs=6, first_step=2e-3)
        packed = quantised(weights, shape.FEATURES, shape.UNIT, shape.OUTPUT_UNIT)
        output.write_bytes(zlib.compress(packed, 9))
        network = shape.Network(packed)


if __name__ == "__main__":
    main()
