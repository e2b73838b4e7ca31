"""Make positions to fit the evaluation to, each with Stockfish 15.1's static evaluation. Needs numpy and numba.

The kernel plays quick games against itself. From each of their positions, short lines of half-random moves lead
to the kind of position that a search has to judge. Those with no winning capture are kept.
"""

import random
from itertools import islice

import chess
import click
import numpy as np

from minigames_chess.ai.kernel.board import Board
from minigames_chess.ai.kernel.endings import is_dead
from minigames_chess.ai.kernel.errors import ErrorModel
from minigames_chess.ai.kernel.exchanges import gains
from minigames_chess.ai.kernel.memory import Memory
from minigames_chess.ai.kernel.moves import MoveList, legal_moves
from minigames_chess.ai.kernel.network import Network
from minigames_chess.ai.kernel.search import Search

from .teacher import load_teacher

RECORD = np.dtype([("squares", np.uint8, 64), ("side", np.uint8), ("score", "<i2")])
"""The squares run from a1, and hold the kernel's numbers for the pieces. The score is for the side to move."""
BATCH = 100_000
OPENING_PLIES = range(2, 9)
NOISE_CENTIPAWNS = 20
LONGEST_GAME = 170
MOST_REVERSIBLE_PLIES = 10
AHEAD, LOPSIDED = 150, 500
# The side that is ahead makes more random moves, so that games stay close enough to reach an ending,
# often with unequal material.
RANDOM_RATE, RANDOM_RATE_AHEAD = 0.02, 0.25
RESIGNATION_RATE = 0.2
"""In each lopsided position. Without it, most of the output would be games that are long decided."""

# A thinned game starts with only some of the men.
THINNED_RATE = 0.15
THINNED_SHARES = (0.15, 0.8)
THINNED_OPENING_PLIES = range(4, 40)

LINE_PLIES = 12
CHOICES = 2
"""A move of a line is the best of so many random ones that lose no material."""
SACRIFICE_RATE = 0.02
ANSWERED_PENALTY = 150


def starting_board(chance):
    start, plies = chess.Board(), OPENING_PLIES
    if chance.random() < THINNED_RATE:
        share, plies = chance.uniform(*THINNED_SHARES), THINNED_OPENING_PLIES
        for square in chess.SquareSet(start.occupied & ~start.kings):
            if chance.random() > share:
                start.remove_piece_at(square)
    board = Board(start.fen())
    for _ in range(chance.choice(plies)):
        if moves := legal_moves(board):
            board.make(chance.choice(moves))
    return board


def game_positions(chance):
    """Yields one board, at each position of a game that is searched one ply deep."""
    board = starting_board(chance)
    search = Search(board, Memory(8), ErrorModel(chance.getrandbits(60), 0, NOISE_CENTIPAWNS), 1 << 60, bool)
    while (moves := legal_moves(board)) and not is_dead(board):
        search.candidates = moves.copy()
        search.deepen(1)
        resigned = abs(search.score) > LOPSIDED and chance.random() < RESIGNATION_RATE
        if resigned or board.clock > MOST_REVERSIBLE_PLIES or board.made > LONGEST_GAME:
            return
        yield board
        at_random = chance.random() < (RANDOM_RATE_AHEAD if search.score > AHEAD else RANDOM_RATE)
        board.make(chance.choice(moves) if at_random else search.line[0])


class Lines:
    """Plays half-random lines, and collects the quiet positions along them as records with no score yet."""

    def __init__(self, chance):
        self.random, self.list, self.network = chance.random, MoveList(), Network()
        self.generated, self.records = memoryview(self.list.moves), []

    def moves(self, board, quiet_too):
        self.list.count = 0
        (self.list.add_all if quiet_too else self.list.add_noisy)(board)
        return self.generated[: self.list.count].tolist()

    def winning_capture(self, board):
        """The capture, if there is one. If the position is quiet instead, it is collected."""
        for move in self.moves(board, False):
            if gains(board, move, 1):
                return move
        if not board.in_check:
            self.records.append(self.squares.tobytes() + (b"\1\0\0" if board.side else b"\0\0\0"))
        return None

    def choose(self, board):
        """The best of a few random moves: its score, the move and the winning capture that answers it."""
        moves, choices = self.moves(board, True), []
        while moves and len(choices) < CHOICES:
            move = moves.pop(int(self.random() * len(moves)))
            if (gains(board, move, 0) or self.random() < SACRIFICE_RATE) and board.make(move):
                score, answer = -self.network.score(board), self.winning_capture(board)
                choices.append((score - (ANSWERED_PENALTY if answer else 0), move, answer))
                board.unmake(move)
        return max(choices, default=(0, None, None))

    def play(self, board):
        self.squares, played = memoryview(board.squares).cast("B")[::8], []
        capture = self.winning_capture(board)
        while len(played) < LINE_PLIES:
            if capture and board.make(capture):
                played.append(capture)
                capture = self.winning_capture(board)
                continue
            score, move, capture = self.choose(board)
            if move is None or self.random() * LOPSIDED < abs(score) - AHEAD:
                break
            board.make(move)
            played.append(move)
        for move in reversed(played):
            board.unmake(move)


def unscored_batches(chance):
    lines = Lines(chance)
    while True:
        for board in game_positions(chance):
            lines.play(board)
        if len(lines.records) >= BATCH:
            yield np.frombuffer(bytearray().join(lines.records[:BATCH]), RECORD)
            lines.records.clear()


@click.command(help=__doc__)
@click.argument("engine")
@click.argument("output", type=click.File("wb"))
@click.option("--positions", default=100_000_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(engine, output, positions, seed):
    teacher = load_teacher(engine)
    for records in islice(unscored_batches(random.Random(seed)), positions // BATCH):
        records["score"] = teacher(records["squares"], records["side"])
        output.write(records.tobytes())


if __name__ == "__main__":
    main()
