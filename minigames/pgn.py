"""The parts of PGN, for a game whose files have tags or a notation of their own. Others need only `pgn_format`."""

from ._pgn.any_game import RulesBoard
from ._pgn.reading import MoveReader, NullMove, replay, transcript_of
from ._pgn.splitting import GameText, read_games
from ._pgn.syntax import Line, Notation, ParsedGame
from ._pgn.writing import MoveWriter, tags_of, write_game

__all__ = [
    "GameText",
    "Line",
    "MoveReader",
    "MoveWriter",
    "Notation",
    "NullMove",
    "ParsedGame",
    "RulesBoard",
    "read_games",
    "replay",
    "tags_of",
    "transcript_of",
    "write_game",
]
