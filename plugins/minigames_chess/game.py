"""Chess, as the host finds it at every start."""

from minigames import Format, Game, Preset, lazy

from .ai.levels import COACH, LEVELS
from .content.rivals import STYLES
from .rules.help import HELP
from .rules.options import Options

PRESETS = (
    Preset(
        id="standard",
        title="Standard",
        summary="The usual start and the usual rules.",
        options={"variant": "standard"},
    ),
    Preset(
        id="chess960",
        title="Chess960",
        summary="The pieces behind the pawns are shuffled, alike for both sides.",
        options={"variant": "chess960"},
    ),
)

PGN = Format(
    id="pgn",
    suffix=".pgn",
    marker=r'(?m)^\s{0,9}\[(?:Event|White|FEN)[ \xa0]+"',
    read=lazy("minigames_chess.formats.pgn:read"),
    write=lazy("minigames_chess.formats.pgn:write"),
)

# A FEN holds a position and not the moves before it, so a written file does not read back as the same game.
FEN_IN = Format(
    id="fen",
    suffix=".fen",
    marker=r'(?i)\A(?>[\s"]|(?:[#;%]|//).*+)*+(?:FEN:?\s+)?(?:[1-8pnbrqk]{1,8}/){7}[1-8pnbrqk]{1,8}(?![\w/])',
    read=lazy("minigames_chess.formats.fen:read"),
)
EPD = Format(id="epd", suffix=".epd", read=FEN_IN.read)
FEN_OUT = Format(id="fen", suffix=".fen", write=lazy("minigames_chess.formats.fen:write"))

LICHESS_PUZZLES = Format(
    id="lichess-puzzles",
    suffix=".csv",
    # Its header, or a row in a part of the table that has none.
    marker=r'(?im)^(?=[\w,;\t" ]{0,200}?\bPuzzle[ _]?Id[" ]*(?:[,;\t]|$))[\w,;\t" ]{0,200}?\bFEN\b'
    r'|\A"?\w{5}"?[,;\t]"?(?:[1-8pnbrqk]{1,8}/){7}[\w -]{1,50}"?[,;\t]"?[a-h][1-8][a-h][1-8]',
    read_puzzles=lazy("minigames_chess.formats.lichess_puzzles:read"),
)

PICTURE = """\
♜ ♞ ♝ ♛ ♚ ♝ ♞ ♜
  ░   ░   ░   ░
░   ░ ♘ ░   ░
♙ ♙ ♙ ░ ♙ ♙ ♙ ♙
♖ ♘ ♗ ♕ ♔ ♗ ░ ♖"""

GAME = Game(
    id="chess",
    title="Chess",
    summary="Checkmate the king",
    help=HELP,
    rules=lazy("minigames_chess.rules.rules:Chess"),
    options=Options,
    view=lazy("minigames_chess.view.view:ChessView"),
    levels=LEVELS,
    coach=COACH,
    analyst=lazy("minigames_chess.ai.coach.analyst:ChessAnalyst"),
    presets=PRESETS,
    formats=(PGN, FEN_IN, FEN_OUT, EPD, LICHESS_PUZZLES),
    styles=STYLES,
    picture=PICTURE,
    kernel="minigames_chess.ai.kernel.search",
)
