"""Morris's files through the installed command, beside the formats of the other games."""

from minigames import Transcript
from tests.plugins.morris.formats.records import WRITERS, read_all
from tests.plugins.morris.positions import position

MOVES = ("d6", "f4", "d7", "b4", "d5xf4", "f4")


def test_each_format_is_recognised_and_its_games_are_written_back(minigames, tmp_path):
    # Each file has a game of another length, so that none is a duplicate.
    files = {
        "sanmill.pgn": ("morris-pgn", 6),
        "playok.pgn": ("morris-playok", 5),
        "list.txt": ("morris-moves", 4),
        "position.fen": ("morris-fen", 3),
    }
    for name, (format, plies) in files.items():
        (tmp_path / name).write_text(WRITERS[format](Transcript(moves=MOVES[:plies])))
    minigames("import", *(tmp_path / name for name in files))
    games = read_all(minigames("export", "--all", "--format", "morris-pgn"))
    assert [game.moves for game in games] == [MOVES, MOVES[:5], MOVES[:4], ()]
    assert games[-1].options["position"] == ".W./.W./.../....B./.../.../... b 7 8 move:2"


def test_the_fen_of_a_finished_game_imports_and_opens(minigames, tmp_path):
    start = position("a1 d1 g4 a7", "c3 d7 f2", variant="lasker")
    minigames(
        "play", "morris", "--hot-seat", "--preset", "lasker", "-o", f"position={start}", input="g4-g1xf2\n"
    )
    (tmp_path / "end.fen").write_text(minigames("export", "--format", "morris-fen"))
    minigames("import", tmp_path / "end.fen")
    played, imported = read_all(minigames("export", "--all", "--format", "morris-pgn"))
    assert (imported.moves, imported.options["variant"], imported.outcome) == ((), "lasker", played.outcome)
    assert played.outcome.reason == "Black is down to two men"
