"""Gomoku's file formats."""

from minigames import Format, lazy

FORMATS = (
    Format(
        id="gomoku-json",
        suffix=".json",
        marker=r'"[XO]"\s*:\s*\{|"board_(size|state)"\s*:|"[XO] \((AI|human)\)"\s*:',
        read=lazy("minigames_gomoku.formats.gomoku_json:read"),
        write=lazy("minigames_gomoku.formats.gomoku_json:write"),
    ),
    Format(
        id="psq",
        suffix=".psq",
        marker=r"(?i:piskvorky)\s*[0-9]",
        read=lazy("minigames_gomoku.formats.psq:read"),
        write=lazy("minigames_gomoku.formats.psq:write"),
    ),
)
