"""Compares the kernel's perft with python-chess's on all 960 starts, and on positions from each that can castle."""

import random

import chess
import click

from minigames_chess.ai.kernel.board import Board
from minigames_chess.ai.kernel.moves import perft


def reference_perft(board, depth):
    """python-chess's count of the lines, and of the castlings anywhere in their tree."""
    castlings = sum(1 for _ in board.generate_castling_moves())
    if depth == 1:
        return board.legal_moves.count(), castlings
    lines = 0
    for move in board.legal_moves:
        board.push(move)
        more_lines, more_castlings = reference_perft(board, depth - 1)
        lines, castlings = lines + more_lines, castlings + more_castlings
        board.pop()
    return lines, castlings


def opened(number):
    """A start with most pawns gone and the other pieces scattered, so that castling is near and often attacked."""
    chance = random.Random(number)
    while True:
        board = chess.Board.from_chess960_pos(number)
        for square in chess.SquareSet(board.occupied & ~board.kings & ~board.rooks):
            if chance.random() < 0.85:
                piece, target = board.remove_piece_at(square), chance.randrange(64)
                if piece.piece_type != chess.PAWN and chance.random() < 0.4 and not board.piece_at(target):
                    board.set_piece_at(target, piece)
        board.turn = chance.choice(chess.COLORS)
        if board.is_valid() and any(board.generate_castling_moves()):
            return board


@click.command(help=__doc__)
@click.option("--depth", default=3, show_default=True)
def main(depth):
    for name, position in (("starts", chess.Board.from_chess960_pos), ("opened positions", opened)):
        lines = castlings = 0
        for number in range(960):
            board = position(number)
            expected, castled = reference_perft(board, depth)
            if perft(Board(board.fen(shredder=bool(number % 2)), True), depth) != expected:
                raise click.ClickException(f"the count is wrong for {board.fen()}")
            lines, castlings = lines + expected, castlings + castled
        print(f"960 {name}: every count right, {lines:,} lines with {castlings:,} castlings")


if __name__ == "__main__":
    main()
