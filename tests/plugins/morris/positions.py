"""Positions and games for the Morris tests."""

from minigames import Chance
from minigames_morris.rules.board import Board
from minigames_morris.rules.geometry import POINTS
from minigames_morris.rules.options import Options
from minigames_morris.rules.rules import Morris
from minigames_morris.rules.variants import VARIANTS

# Twenty-four placements of Twelve Men's Morris that close no mill.
FILLING = "f4 b2 g1 a4 e5 e3 f2 b4 d6 d2 d5 g4 e4 c5 c4 d7 d3 a1 c3 d1 a7 g7 b6 f6"


def position(white, black, to_move=0, in_hand=(0, 0), variant="nine"):
    letters = dict.fromkeys(white.split(), "W") | dict.fromkeys(black.split(), "B")
    assert set(letters) <= set(POINTS)
    points = "".join(letters.get(point, ".") for point in POINTS)
    return Board(points=points, to_move=to_move, in_hand=in_hand, variant=VARIANTS[variant])


def morris(flying=True, variant="nine"):
    return Morris(Options(flying=flying, variant=variant))


def after(rules, board, moves):
    for move in moves.split():
        assert move in rules.moves(board)
        board = rules.play(board, move)
    return board


def scattered(rules, seed):
    """Any unfinished position that the `position` option allows, most of which no game would reach."""
    chance, men = Chance(seed), rules.variant.men
    while True:
        points = chance.shuffled(POINTS)
        totals = [3 + chance.below(men - 2) for _ in "WB"]
        hands = tuple(chance.below(total + 1) if seed % 3 == 0 else 0 for total in totals)
        white, black = points[: totals[0] - hands[0]], points[men : men + totals[1] - hands[1]]
        board = position(" ".join(white), " ".join(black), chance.below(2), hands, rules.variant.id)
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
