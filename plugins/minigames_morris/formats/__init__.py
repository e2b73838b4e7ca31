"""Morris's file formats."""

from minigames import Format, lazy

from . import markers

_read_games = lazy("minigames_morris.formats.reading:read")

FORMATS = (
    Format(
        id="morris-pgn",
        suffix=".pgn",
        marker=markers.PGN,
        read=_read_games,
        write=lazy("minigames_morris.formats.writing:write_pgn"),
    ),
    Format(
        id="morris-moves",
        suffix=".txt",
        marker=markers.MOVES,
        read=_read_games,
        write=lazy("minigames_morris.formats.writing:write_moves"),
    ),
    Format(
        id="morris-playok",
        suffix=".txt",
        marker=markers.PLAYOK,
        read=_read_games,
        write=lazy("minigames_morris.formats.writing:write_playok"),
    ),
    # A FEN is read as a game's start and written from its end. Neither undoes the other, so each has its own record.
    Format(
        id="morris-fen",
        suffix=".fen",
        marker=markers.POSITION,
        read=lazy("minigames_morris.formats.positions:read"),
    ),
    Format(id="morris-fen", suffix=".fen", write=lazy("minigames_morris.formats.positions:write")),
)
