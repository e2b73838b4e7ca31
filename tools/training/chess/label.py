"""Make positions to fit the evaluation to, each with Stockfish's score.

In every position of many quick games, Stockfish gives its best few moves at depth 1. The position at the end
of each line gets the line's score. It is mostly one in which no capture is worth making. A line of output is its
64 squares from a1, the side to move, and the score for that side.
"""

import random
import re
import subprocess

import chess
import click

from minigames_chess.ai.kernel.bitboards import WHITE
from minigames_chess.ai.kernel.board import LETTERS, Board, move_name, move_number
from minigames_chess.ai.kernel.castling import CASTLING_LETTERS
from minigames_chess.ai.kernel.endings import is_dead
from minigames_chess.ai.kernel.moves import legal_moves

TABLES = 10_000
"""Games played at once, so that a whole batch of questions can go to the engine together."""
LINES = 6
OPENING_PLIES = range(2, 9)
SLIP_RATE = 0.06  # random moves bring in the odd positions that a search meets and good play does not
LONGEST_GAME = 200
STALE = 30
LOPSIDED, HOPELESS = 450, 2000
RESIGNATION_RATE = 0.25
"""In each lopsided position. Without it, most of the output would be games that are long decided."""

# A thinned game starts with only some of the men, and is given up later.
THINNED_SHARES = (0.1, 0.7)
THINNED_OPENING_PLIES = range(4, 40)
THINNED_RESIGNATION_RATE = 0.1

LINE = re.compile(r"score (cp|mate) (-?\d+).* pv (.*)")
SPELLING = bytes.maketrans(bytes(range(len(LETTERS))), LETTERS.encode())


def thinned_start(chance):
    board, share = chess.Board(), chance.uniform(*THINNED_SHARES)
    for square in chess.SquareSet(board.occupied & ~board.kings):
        if chance.random() > share:
            board.remove_piece_at(square)
    return board.fen()


class Game:
    def __init__(self, chance, thinned):
        self.chance = chance
        self.board = Board(thinned_start(chance) if thinned else chess.STARTING_FEN)
        self.resignation_rate = THINNED_RESIGNATION_RATE if thinned else RESIGNATION_RATE
        self.over = False
        for _ in range(chance.choice(THINNED_OPENING_PLIES if thinned else OPENING_PLIES)):
            self.play(None)

    def play(self, move):
        """Play the move, or a random one if there is none."""
        board = self.board
        if not self.over:
            board.make(move or self.chance.choice(legal_moves(board)))
            ended = is_dead(board) or not legal_moves(board)
            self.over = ended or board.clock > STALE or board.made > LONGEST_GAME

    def picture(self):
        squares = bytes(list(self.board.squares)).translate(SPELLING).decode()
        return f"{squares} {'w' if self.board.side == WHITE else 'b'}"

    def fen(self):
        board, (squares, side) = self.board, self.picture().replace(".", "1").split()
        ranks = "/".join([squares[first : first + 8] for first in range(56, -1, -8)])
        rights = "".join(letter for bit, letter in enumerate(CASTLING_LETTERS) if board.castling >> bit & 1)
        passing = move_name(board.en_passant)[:2] if board.en_passant else "-"
        return f"{ranks} {side} {rights or '-'} {passing} 0 1"

    def advance(self, reply):
        """Yield the output for the engine's reply, and move on."""
        lines = [
            (int(score), [move_number(name) for name in names.split()])
            for unit, score, names in LINE.findall(reply)
            if unit == "cp" and abs(int(score)) <= HOPELESS
        ]
        for score, moves in lines:
            for move in moves:
                self.board.make(move)
            if not self.board.in_check(self.board.side):
                yield f"{self.picture()} {score * (-1) ** len(moves)}\n"
            for move in reversed(moves):
                self.board.unmake(move)
        self.over = not lines or (
            abs(lines[0][0]) > LOPSIDED and self.chance.random() < self.resignation_rate
        )
        self.play(None if self.over or self.chance.random() < SLIP_RATE else lines[0][1][0])


def judge(engine, games):
    options = f"setoption name Hash value 1\nsetoption name MultiPV value {LINES}\n"
    commands = [f"position fen {game.fen()}\ngo depth 1\n" for game in games]
    # Stockfish takes each `go` in turn. The last only waits for the one before, which the end would cut short.
    text = "".join([options, *commands, commands[-1]])
    output = subprocess.run([engine], input=text, capture_output=True, text=True, check=True).stdout
    return output.split("bestmove")[: len(games)]


@click.command(help=__doc__)
@click.argument("engine")
@click.argument("output", type=click.File("w"))
@click.option("--positions", default=12_000_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--thinned", is_flag=True, help="Make sparse and lopsided positions, which whole games seldom reach."
)
def main(engine, output, positions, seed, thinned):
    chance, games = random.Random(seed), []
    while positions > 0:
        games += [Game(chance, thinned) for _ in range(TABLES - len(games))]
        games = [game for game in games if not game.over]
        replies = zip(games, judge(engine, games), strict=True)
        lines = [line for game, reply in replies for line in game.advance(reply)]
        output.writelines(lines)
        positions -= len(lines)
        games = [game for game in games if not game.over]


if __name__ == "__main__":
    main()
