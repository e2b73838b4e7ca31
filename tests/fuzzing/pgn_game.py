"""A plugin whose game has dice and options, and takes its PGN from the SDK."""

from minigames import Game, hookimpl, pgn_format
from minigames_classics.backgammon import Backgammon
from minigames_classics.games.backgammon import Options


@hookimpl
def minigames_games():
    formats = [pgn_format("Tables", Backgammon, Options)]
    return [Game(id="tables", title="Tables", rules=Backgammon, options=Options, formats=formats)]
