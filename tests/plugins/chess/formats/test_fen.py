import io
import re

import pytest

from minigames import Transcript
from minigames_chess import GAME
from minigames_chess.formats import fen

ENDING = "8/8/4k3/8/8/4K3/4P3/8 b - - 0 1"


def read(text):
    return list(fen.read(io.StringIO(text), 0))


def marked(text):
    return [format.id for format in GAME.formats if format.marker and re.search(format.marker, text)]


@pytest.mark.parametrize(
    "text",
    [
        ENDING,
        f"\n\n  {ENDING}  \n\n",
        f'"{ENDING}"',
        f"FEN: {ENDING}",
        ENDING.replace("-", "–"),
        f"# Endings\n\n  # {'long ' * 99}\n{ENDING}",
        f"; Endings\n// From the club\n% 1. e4\n{ENDING}",
        ENDING.replace(" ", "\t"),
        ENDING.removesuffix(" - - 0 1"),
        ENDING.replace("b -", "B KQkq"),
        ENDING.replace("0 1", 'bm Ke5; id "opposition";'),
    ],
)
def test_a_position_is_recognised_and_read_however_it_is_written(text):
    [game] = read(text)
    assert (game.options, game.moves, marked(text)) == ({"position": ENDING}, (), ["fen"])


@pytest.mark.parametrize(("text", "formats"), [("e4", []), ("1/2-1/2", []), (f'[FEN "{ENDING}"]', ["pgn"])])
def test_other_text_is_not_taken_for_a_position(text, formats):
    assert marked(text) == formats


def test_the_operations_of_an_epd_line_are_kept():
    assert read(ENDING.replace("0 1", "bm Ke5;"))[0].annotations[0].comments == ("bm Ke5;",)


@pytest.mark.parametrize(
    ("operations", "counters", "comment"),
    [
        (" hmvc 97; fmvn 120;", "97 120", ""),
        (" fmvn\t120 ; bm Ke5; HMVC +7", "7 120", "bm Ke5;"),
        (";hmvc 3;", "3 1", ""),
        (' c0 "not; hmvc 9;"; fmvn 2; id "x"', "0 2", 'c0 "not; hmvc 9;"; id "x"'),
    ],
)
def test_the_counters_of_an_epd_line_hold(operations, counters, comment):
    [game] = read(ENDING.replace(" 0 1", operations))
    assert game.options == {"position": ENDING.replace("0 1", counters)}
    assert "".join(annotation.comments[0] for annotation in game.annotations) == comment


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("8/8/8/8/8/8/8/8 w", "board is empty"),
        ("hello", "not a FEN"),
        (ENDING * 999, "limit of 10,000"),
        (ENDING.replace("0 1", "hmvc 5 fmvn 9;"), "hmvc takes one whole number"),
    ],
    ids=["empty", "prose", "long", "counter"],
)
def test_a_bad_line_is_named_and_the_next_is_read(line, reason):
    games = fen.read(io.StringIO(f"{ENDING}\n# A remark\n{line}\n{ENDING}"), 1)
    with pytest.raises(ValueError, match=f"line 3: .*{reason}"):
        next(games)
    assert [game.line for game in games] == [4]


def test_the_last_position_is_written():
    written = fen.write(Transcript(options={"position": ENDING}, moves=("e6e5", "e3d3")))
    assert written == "8/8/8/4k3/8/3K4/4P3/8 b - - 2 2\n"


def test_the_commands_import_and_export_a_position(minigames, tmp_path):
    (tmp_path / "position.txt").write_text(ENDING)
    minigames("import", tmp_path / "position.txt")
    assert minigames("export", "--format", "fen") == ENDING + "\n"
