"""Gomoku's file formats."""

from minigames import Format, lazy, sgf_format

from . import markers


def _format(
    id: str, suffix: str, marker: str, module: str, *, encoding: str = "", writes: bool = True
) -> Format:
    return Format(
        id=id,
        suffix=suffix,
        marker=marker,
        encoding_marker=encoding,
        read=lazy(f"{__name__}.{module}:read"),
        write=lazy(f"{__name__}.{module}:write") if writes else None,
    )


FORMATS = (
    _format("gomoku-json", ".json", markers.JSON, "gomoku_json"),
    _format("psq", ".psq", markers.PSQ, "psq"),
    sgf_format(4, lazy(f"{__name__}.sgf:GomokuDialect"), also=markers.SGF),
    _format("gomoku-moves", ".txt", markers.MOVE_LIST, "move_list"),
    _format("gomoku-playok", ".txt", markers.PLAYOK, "playok"),
    _format("rec", ".rec", markers.REC, "rec", writes=False),
    _format("rif", ".rif", markers.RIF, "rif", encoding=markers.XML_ENCODING, writes=False),
)
