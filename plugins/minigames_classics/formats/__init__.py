"""The classics in SGF. Each module has its game's `Dialect`, and is imported only when a file is read or written."""

from minigames import lazy, sgf_format

_SOON = r"[\s\S]{0,1000}?"
_LITTLE_GOLEM_HEX = (
    rf"{_SOON}\bEV\[hex\.|(?![^;]{{0,1000}}\b(?:GM|AB|HA)\[){_SOON}littlegolem[^;]{{0,200}};\s*W\["
)
"""These files have no GM. Their event names the game, unless it was a friendly one, and W moves first."""
_FIVE_IN_A_ROW = (
    rf"(?={_SOON}\bSZ\[15\])(?!{_SOON}\b(?:KM\[0*[-1-9]|RU\[(?i:chinese|japanese|korean|aga)))"
    rf"|(?!{_SOON}\bSZ\s*\[)(?:[^;]{{0,1000}}+;)?\s*B\[hh\]"
)
"""Programs for five in a row often leave GM at Go's, and play from the middle of a 15x15 board with no komi."""

GO_SGF = sgf_format(1, lazy(f"{__name__}.go:Dialect"), unless=f"{_LITTLE_GOLEM_HEX}|{_FIVE_IN_A_ROW}")
REVERSI_SGF = sgf_format(2, lazy(f"{__name__}.reversi:Dialect"))
HEX_SGF = sgf_format(11, lazy(f"{__name__}.hex:Dialect"), also=_LITTLE_GOLEM_HEX)
