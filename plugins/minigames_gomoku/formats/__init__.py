"""Gomoku's file formats."""

from minigames import Format, lazy

from . import markers


def _format(id: str, suffix: str, marker: str, module: str) -> Format:
    return Format(
        id=id,
        suffix=suffix,
        marker=marker,
        read=lazy(f"{__name__}.{module}:read"),
        write=lazy(f"{__name__}.{module}:write"),
    )


FORMATS = (
    _format("gomoku-json", ".json", markers.JSON, "gomoku_json"),
    _format("psq", ".psq", markers.PSQ, "psq"),
    _format("sgf", ".sgf", markers.SGF, "sgf"),
    _format("gomoku-moves", ".txt", markers.MOVE_LIST, "move_list"),
    _format("gomoku-playok", ".txt", markers.PLAYOK, "playok"),
)
