"""A little of the fuzzing and the kills of which `benchmarks/hardening.py` does a lot, and what they have found."""

import signal
import zipfile
from random import Random

import pytest

from minigames import read_puzzles
from minigames_host.errors import Terminated, log
from minigames_host.library.importing import read_text_as
from minigames_host.play.clock_readings import clock_readings
from minigames_host.plugins import watchdog
from minigames_host.storage.imported_puzzles import ImportedPuzzles
from tests.fuzzing.fuzzers import FUZZERS
from tests.fuzzing.harness import fuzz
from tests.host.library.support import run
from tests.kills import KILLS


@pytest.mark.parametrize("name", FUZZERS)
def test_damaged_input_gives_a_result_or_a_clear_error(name):
    assert fuzz(FUZZERS[name], range(12)).refused


@pytest.mark.filterwarnings("ignore:This process")
@pytest.mark.parametrize("name", KILLS)
def test_a_kill_loses_nothing_that_was_reported(name):
    assert KILLS[name](Random(0), lambda steps: [2 * steps // 3]) == 1


@pytest.mark.parametrize("number", [1, 2, 4, 11])
@pytest.mark.parametrize("move", ["dead:a5", "z99", "", "pass pass"])
@pytest.mark.parametrize("line", [";XM[{}]", "(;B[fe])(;XM[{}])"])
def test_a_private_move_that_the_game_lacks_is_named(number, move, line):
    text = f"(;GM[{number}]{line.format(move)})"
    assert f"XM[{move}]" in run("import", "-", input=text, status=int(line[0] == ";"))


@pytest.mark.parametrize("field", [(24, bytes(4)), (32, b"\xff")], ids=["size", "comment's length"])
def test_a_zip_file_with_a_damaged_directory_loses_no_game_in_silence(tmp_path, field):
    with zipfile.ZipFile(path := tmp_path / "games.zip", "w") as archive:
        for name in ("one.pgn", "two.pgn"):
            archive.writestr(name, f'[Event "{name}"]\n\n1. e4 *')
    content, (offset, value) = bytearray(path.read_bytes()), field
    at = content.index(b"PK\x01\x02") + offset
    content[at : at + len(value)] = value
    path.write_bytes(content)
    assert "damaged" in run("import", path, status=1)


@pytest.mark.parametrize("line", [b'{"id": "\xe9"}', b"[" * 100_000], ids=["encoding", "depth"])
def test_a_line_of_a_pack_that_cannot_be_decoded_is_named(tmp_path, line):
    (tmp_path / "pack").write_bytes(b'{"id": "a", "text": "Win."}\n' + line)
    with pytest.raises(ValueError, match="line 2 of pack is not a puzzle"):
        list(read_puzzles(tmp_path / "pack"))


def test_a_puzzles_themes_keep_their_letters_in_any_script():
    row = "a,6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30,a7a6 d1d8,812,75,90,310,"
    run(
        "import",
        "-",
        input=f"PuzzleId,FEN,Moves,Rating,,,,Themes\n{row}xRayAttack échec e\u0301chec Вилка 捉双",
    )
    assert set(ImportedPuzzles("chess").themes()) == {"", "x ray attack", "échec", "вилка", "捉双"}


def test_a_clock_is_read_from_a_game_that_was_copied_from_a_web_page(registry):
    text = '[Event "?"]\n\n1. e4 { [%clk 0:09:58] } *'.replace(" ", "\xa0")
    assert clock_readings(read_text_as(registry, "chess", text))[1] == (598, None)


@pytest.mark.parametrize(("slow_after", "is_logged"), [(0, True), (999, False)])
def test_a_hangup_is_logged_against_a_plugin_only_if_its_call_was_slow(
    registry, monkeypatch, caplog, slow_after, is_logged
):
    monkeypatch.setattr(watchdog, "FIRST_CHECK", slow_after)
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    with pytest.raises(Terminated), registry.game("hex").plugin.guard("its rules"):
        raise Terminated(signal.SIGHUP)
    assert ("Interrupted while plugin classics" in caplog.text) == is_logged
