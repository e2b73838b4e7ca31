"""Turns `selfplay` games into the arrays that the network learns from."""

import json
from typing import NamedTuple

import numpy as np

from minigames_gomoku.ai.bridge import clock_for
from minigames_gomoku.ai.kernel.board import PROVED
from minigames_gomoku.ai.kernel.features import KINDS_BY_PATTERN, RECENT_MOVES, RELATIONS, relation
from minigames_gomoku.ai.kernel.patterns import PATTERN, PATTERN_BITS
from minigames_gomoku.ai.kernel.quick import evident_win, quick_win
from minigames_gomoku.ai.kernel.search import Search
from minigames_gomoku.ai.kernel.table import Table
from minigames_gomoku.ai.settings import FITTED_SCALE

from .fit import targets
from .selfplay import LONGEST, empty_position

CHOICES = 32
"""The most moves that are compared in a position."""


class Samples(NamedTuple):
    kinds: np.ndarray
    """For the side to move and the other side, at each point."""
    bases: np.ndarray
    """The log-odds by the plain evaluation."""
    results: np.ndarray
    choices: np.ndarray
    """Indices of points, with the best move's first. -1 ends the list."""
    relations: np.ndarray
    """Of each choice to each recent move."""


def read_samples(files):
    games = [game for file in files for line in file if (game := list(_samples_of(json.loads(line))))]
    columns = zip(*(sample for game in games for sample in game), strict=True)
    types = (np.uint16, np.float32, np.float32, np.int16, np.int16)
    return Samples(*map(np.array, columns, types))


def _samples_of(game):
    position, clock = empty_position(), clock_for(lambda: False)
    search = Search(position, clock, Table(2), None)
    codes, cells = np.asarray(memoryview(position.codes)), np.array(list(position.cells))
    kinds = np.asarray(memoryview(KINDS_BY_PATTERN)).astype(np.uint16)
    index_of = {cell: index for index, cell in enumerate(position.cells)}
    for cell in game["opening"]:
        position.play(cell)
    for (move, best, score), result in zip(game["turns"], targets(game["turns"]), strict=True):
        if score is not None and not (evident_win(position) or quick_win(position, clock)):
            shifts = PATTERN_BITS * np.array([[position.side], [1 - position.side]])
            likely = search.likely_moves()[:CHOICES]
            rivals = [cell for cell in likely if cell != best]
            moves = [best, *rivals] if score > -PROVED and rivals and best in likely else []
            choices, relations = np.full(CHOICES, -1, np.int16), np.zeros((CHOICES, RECENT_MOVES), np.int16)
            choices[: len(moves)] = [index_of[cell] for cell in moves]
            for ago in range(RECENT_MOVES):
                recent = position.move_ago(ago + 1)
                relations[: len(moves), ago] = [
                    ago * RELATIONS + relation(position, cell, recent) for cell in moves
                ]
            seen = kinds[codes[cells] >> shifts & PATTERN]
            yield seen, position.evaluate() / FITTED_SCALE, result, choices, relations
        position.play(move)
        if position.stones >= LONGEST:
            return
