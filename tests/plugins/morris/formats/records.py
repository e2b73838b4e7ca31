"""Reading and writing through Morris's formats, for the tests."""

import io

from minigames import Chance
from minigames_morris import GAME
from minigames_morris.rules.options import Options
from minigames_morris.rules.rules import Morris

READERS = {format.id: format.read for format in GAME.formats if format.read}
WRITERS = {format.id: format.write for format in GAME.formats if format.write}


def read_all(text, format="morris-pgn"):
    return list(READERS[format](io.StringIO(text), 0))


def read_one(text, format="morris-pgn"):
    [game] = read_all(text, format)
    return game


def answers(text, format="morris-pgn"):
    """Each game, or the message with which it was refused."""
    games, found = READERS[format](io.StringIO(text), 0), []
    while True:
        try:
            found.append(next(games))
        except StopIteration:
            return found
        except ValueError as error:
            found.append(str(error))


def end_of(game):
    """The rules and the last position. It fails unless the game keeps the promise of `verified`."""
    rules = Morris(Options(**game.options))
    board = rules.start(0)
    for move in game.moves:
        assert move in rules.moves(board)
        board = rules.play(board, move)
    assert rules.outcome(board) in (None, game.outcome)
    return rules, board


def random_moves(rules, board, seed, most=400):
    chance, moves = Chance(seed), []
    while len(moves) < most and (legal := rules.moves(board)):
        moves.append(chance.choice(legal))
        board = rules.play(board, moves[-1])
    return tuple(moves)
