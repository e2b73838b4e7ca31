"""Positions and games for the Morris tests."""

from minigames import Chance
from minigames_morris.board import POINTS, Board
from minigames_morris.options import Options
from minigames_morris.rules import Morris


def position(white, black, to_move=0, in_hand=(0, 0)):
    letters = dict.fromkeys(white.split(), "W") | dict.fromkeys(black.split(), "B")
    assert set(letters) <= set(POINTS)
    points = "".join(letters.get(point, ".") for point in POINTS)
    return Board(points=points, to_move=to_move, in_hand=in_hand)


def morris(flying=True):
    return Morris(Options(flying=flying))


def after(rules, board, moves):
    for move in moves.split():
        assert move in rules.moves(board)
        board = rules.play(board, move)
    return board


def scattered(rules, seed):
    """Any unfinished position that the `position` option allows, most of which no game would reach."""
    chance = Chance(seed)
    while True:
        points = chance.shuffled(POINTS)
        totals = [3 + chance.below(7) for _ in "WB"]
        hands = tuple(chance.below(total + 1) if seed % 3 == 0 else 0 for total in totals)
        white, black = points[: totals[0] - hands[0]], points[9 : 9 + totals[1] - hands[1]]
        board = position(" ".join(white), " ".join(black), chance.below(2), hands)
        if not rules.outcome(board):
            return board


def playout(rules, seed):
    """Each unfinished position of a random game."""
    chance, board = Chance(seed), rules.start(seed)
    while moves := rules.moves(board):
        yield board
        board = rules.play(board, chance.choice(moves))


def quiet_walk(rules, board, plies):
    """Slide for `plies` without a capture or a repeated position."""
    chance = Chance(plies)
    for _ in range(plies):
        following = [rules.play(board, move) for move in rules.moves(board) if "x" not in move]
        fresh = [other for other in following if other.points not in board.earlier]
        board = chance.choice(fresh)
    return board
