"""The parts of PGN, for a game whose files have tags or a notation of their own. Others need only `pgn_format`."""

from .formats.pgn.any_game import RulesBoard
from .formats.pgn.reading import MoveReader, NullMove, replay, transcript_of
from .formats.pgn.splitting import GameText, read_games
from .formats.pgn.syntax import Line, Notation, ParsedGame
from .formats.pgn.writing import MoveWriter, tags_of, write_game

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
