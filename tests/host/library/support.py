"""Made-up collections, and commands that run in the test's own process."""

import json

import chess
import chess.pgn
from click.testing import CliRunner

from minigames_host.commands import cli

STUDY = """\
[Event "Open games: Italian"]
[Result "*"]
[StudyName "Open games"]
[ChapterName "Italian"]
[Orientation "white"]

1. e4 e5 2. Nf3 Nc6 (2... d6 3. d4 { Take the centre. }) 3. Bc4 *

[Event "Open games: Sicilian"]
[Result "*"]
[StudyName "Open games"]
[ChapterName "Sicilian"]

1. e4 c5 2. c3 (2. Nc3 Nc6 3. f4) *
"""


def run(*arguments, input=None, status=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def as_json(*arguments):
    return json.loads(run(*arguments, "--json"))


def found(search):
    return [game["id"] for game in as_json("history", "--search", search)]


def pgn(moves, result="1-0", **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in {"Event": "?", **tags}.items()) + (
        f'[Result "{result}"]\n\n{moves} {result}\n\n'
    )


def random_games(random, count):
    """Short games among a few moves, so that many transpose or repeat a position."""
    common = {"e4", "e5", "d4", "d5", "Nf3", "Nf6", "Ng1", "Ng8", "c4", "c5", "exd5", "dxe4", "e6", "exd6"}
    games = []
    for number in range(count):
        board = chess.Board()
        for _ in range(random.randrange(1, 8)):
            moves = list(board.legal_moves)
            board.push(random.choice([move for move in moves if board.san(move) in common] or moves))
        game = chess.pgn.Game.from_board(board)
        names = random.sample(["Lind, Astrid", "ASTRID LIND", "Wong", "Tal"], 2)
        result = random.choice(["1-0", "0-1", "1/2-1/2", "*"])
        game.headers.update(White=names[0], Black=names[1], Round=str(number), Result=result)
        games.append(game)
    return games
